/* The fields of degree 8, whose elements are bytes. Their kernels take the modulus as an argument,
 * with its leading term, so that one copy for each instruction set serves all 30. */
#ifndef GF2N_GF256_OPS_H
#define GF2N_GF256_OPS_H

#include "core/ops.h"

/* Element by element, in constant time, on any count but 0. */
typedef struct gf2n_byte_ops {
    const char *name;
    unsigned needs; /* CPU features */

    void (*mul)(unsigned modulus, uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t count);
    void (*sqr)(unsigned modulus, uint8_t *dst, const uint8_t *a, size_t count);
    void (*sqrt)(unsigned modulus, uint8_t *dst, const uint8_t *a, size_t count);
    /* dst = a / b, or 1 / b where a is NULL. Returns 1 if any divisor was 0, else 0. */
    unsigned (*divide)(unsigned modulus, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                       size_t count);

    /* For a smaller degree. Returns how many elements it has done, from the start. May be NULL. */
    size_t (*mul_below_8)(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                          size_t count);
} gf2n_byte_ops;

static inline bool is_byte_field(const gf2n_field *f) {
    return f->spec->degree == 8 && f->basis == GF2N_BASIS_POLYNOMIAL;
}

static inline unsigned byte_modulus(const gf2n_field *f) {
    return 0x100 | (unsigned)f->spec->modulus_tail.words[0];
}

#endif
