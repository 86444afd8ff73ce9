/* The fields of degree 8, whose elements are bytes. Their kernels take the modulus as an argument,
 * with its leading term, so that one copy for each instruction set serves all 30. */
#ifndef GF2N_BASE_BYTE_FIELD_H
#define GF2N_BASE_BYTE_FIELD_H

#include "base/ops.h"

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

/* The rest is for working out constants, and takes variable time. A linear map from bytes to bytes
 * is a word of `columns`, whose byte i is the image of bit i. */

static inline uint8_t byte_image(uint64_t columns, unsigned a) {
    uint8_t image = 0;
    for (; a != 0; a >>= 1, columns >>= 8)
        image ^= (uint8_t)(a & 1 ? columns : 0);
    return image;
}

/* The map that multiplies by c. */
static inline uint64_t scaling_columns(unsigned modulus, unsigned c) {
    uint64_t columns = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        columns |= (uint64_t)c << 8 * bit;
        c = c << 1 ^ (c & 0x80 ? modulus : 0);
    }
    return columns;
}

static inline uint8_t byte_product(unsigned modulus, unsigned a, unsigned b) {
    return byte_image(scaling_columns(modulus, a), b);
}

/* The map that reads a byte as a polynomial over GF(2), and evaluates it at c. */
static inline uint64_t evaluation_columns(unsigned modulus, unsigned c) {
    const uint64_t times_c = scaling_columns(modulus, c);
    uint64_t columns = 0;
    for (unsigned bit = 0, power = 1; bit < 8; bit++, power = byte_image(times_c, power))
        columns |= (uint64_t)power << 8 * bit;
    return columns;
}

/* Of a map that has an inverse. */
static inline uint64_t inverse_columns(uint64_t columns) {
    uint64_t inverse = 0;
    for (unsigned a = 1; a < 256; a++)
        for (unsigned bit = 0, image = byte_image(columns, a); bit < 8; bit++)
            inverse |= image == 1U << bit ? (uint64_t)a << 8 * bit : 0;
    return inverse;
}

/* The least root of an irreducible polynomial over GF(2) whose degree is 4 or 8. */
static inline uint8_t least_root(unsigned modulus, unsigned polynomial) {
    uint8_t c = 2;
    while (byte_product(modulus, c, byte_image(evaluation_columns(modulus, c), polynomial >> 1)) !=
           1)
        c++;
    return c;
}

#endif
