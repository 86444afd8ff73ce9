/* The fields whose elements are bytes. Their kernels take the modulus as an argument, with its
 * leading term, so that one copy for each instruction set serves them all. */
#ifndef GF2N_GF256_OPS_H
#define GF2N_GF256_OPS_H

#include "core/ops.h"

/* In constant time, on any count but 0. */
typedef struct gf2n_byte_ops {
    const char *name;
    unsigned needs; /* CPU features */
    unsigned stack; /* as in a gf2n_stack_use */

    /* For degree 8. On vectors they also take the smaller degrees. */
    gf2n_binary_op *mul;
    uint8_t (*dot)(const gf2n_field *f, const uint8_t *a, const uint8_t *b, size_t count);
    void (*scale)(const gf2n_field *f, uint8_t *dst, uint8_t c, const uint8_t *a, size_t count,
                  bool add);
    bool takes_smaller_degrees;

    /* For degree 8 alone. */
    void (*sqr)(unsigned modulus, uint8_t *dst, const uint8_t *a, size_t count);
    void (*sqrt)(unsigned modulus, uint8_t *dst, const uint8_t *a, size_t count);
    /* dst = a / b, or 1 / b where a is NULL. Returns 1 if any divisor was 0, else 0. */
    unsigned (*divide)(unsigned modulus, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                       size_t count);
} gf2n_byte_ops;

static inline bool is_byte_field(const gf2n_field *f) {
    return f->spec->degree == 8 && f->basis == GF2N_BASIS_POLYNOMIAL;
}

static inline unsigned byte_modulus(const gf2n_field *f) {
    return 1U << f->spec->degree | (unsigned)f->spec->modulus_tail.words[0];
}

#endif
