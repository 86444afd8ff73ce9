/* Working out the constants of a field of degree 8, in variable time unless a function says not.
 * A modulus has its leading term. A linear map from bytes to bytes is a word of `columns`, whose
 * byte i is the image of bit i.
 */
#ifndef GF2N_GF256_COLUMNS_H
#define GF2N_GF256_COLUMNS_H

#include "base/compiler.h"

static inline uint8_t byte_image(uint64_t columns, unsigned a) {
    uint8_t image = 0;
    for (; a != 0; a >>= 1, columns >>= 8)
        image ^= (uint8_t)(a & 1 ? columns : 0);
    return image;
}

static inline unsigned byte_times_x(unsigned modulus, unsigned a) {
    return a << 1 ^ (a & 0x80 ? modulus : 0);
}

/* The map that multiplies by c, in a field of degree 8 or less, in constant time. Stray bits, in c
 * and in what is mapped, count for nothing. */
GF2N_INLINE uint64_t scaling_columns_of(unsigned degree, uint64_t modulus, uint64_t c) {
    uint64_t columns = c &= (1U << degree) - 1;
    GF2N_UNROLLED_FOR (unsigned bit = 1; bit < 8; bit++) {
        c = c << 1 ^ (modulus & secret_mask(c >> (degree - 1)));
        columns |= c << 8 * bit;
    }
    return columns & UINT64_MAX >> 8 * (8 - degree);
}

static inline uint64_t scaling_columns(unsigned modulus, unsigned c) {
    return scaling_columns_of(8, modulus, c);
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
