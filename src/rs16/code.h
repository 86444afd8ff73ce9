/* A Reed-Solomon code on symbols of up to 16 bits. A block and its syndromes are as in rs/code.h.
 * Logarithms are to the base x^step, so that of a location is its d.
 *
 * The byte code multiplies by a matrix, which here could take gigabytes. So parity is found as a
 * CRC is, by a shift register that takes several symbols at a time. */
#ifndef GF2N_RS16_CODE_H
#define GF2N_RS16_CODE_H

#include <gf2n/rs.h>

#include "core/ops.h"

enum {
    GF2N_RS16_SHIFT = 4,  /* symbols at a time */
    GF2N_RS16_VECTOR = 8, /* symbols that a compiler can add at once */
    GF2N_RS16_ROWS = 256,
    GF2N_RS16_STACKED_PARITY = 512
};

struct gf2n_rs16 {
    const gf2n_field *field;
    uint32_t order; /* 2^n - 1 */
    uint32_t parity, first_root;
    size_t width;          /* the parity, rounded up to whole vectors */
    unsigned digit_bits;   /* a symbol is cut into two digits of 5 bits, or four of 4 */
    uint16_t *log, *power; /* the powers go on for any sum of two logarithms */
    /* What each value of each digit of the symbols that leave the register adds to it. */
    uint16_t rows[];
};

static inline size_t digit_count(unsigned digit_bits) {
    return GF2N_RS16_ROWS / GF2N_RS16_SHIFT >> digit_bits;
}

/* a times the element with this logarithm, which is at most the order. */
static inline uint16_t times_power(const gf2n_rs16 *rs, uint16_t a, uint32_t log) {
    return a == 0 ? 0 : rs->power[rs->log[a] + log];
}

bool gf2n_rs16_is_block(const gf2n_rs16 *rs, const uint16_t *block, size_t length);
bool gf2n_rs16_are_symbols(const gf2n_rs16 *rs, const uint16_t *symbols, size_t count);

/* Writes the parity of a message, into the width and one more vector. */
void gf2n_rs16_parity(const gf2n_rs16 *rs, uint16_t *parity, const uint16_t *message, size_t count);

#endif
