/* The product of a Toeplitz matrix and a vector over GF(2), by Winograd's splittings: three
 * products of half the size, or six of a third.
 *
 * Bits are held in digits of up to 64, low digit first, and a vector's count of digits is a power
 * of 2 or of 3. A matrix of order N is 2N - 1 bits t, where entry (i, j) is t[N - 1 + i - j]. So
 * its blocks are Toeplitz too, and block T_k is the digits of t from k blocks in.
 */
#ifndef GF2N_PAPERS_TOEPLITZ_H
#define GF2N_PAPERS_TOEPLITZ_H

#include "core/spec.h"

/* Each is a set, with bit k for block k: the sum of those T_k times the sum of those V_k is added
 * to those blocks of the result. */
typedef struct toeplitz_term {
    uint8_t matrices, vectors, results;
} toeplitz_term;

typedef struct toeplitz_splitting {
    unsigned ways, term_count;
    toeplitz_term terms[6];
} toeplitz_splitting;

static const toeplitz_splitting two_ways = {2, 3, {{003, 2, 1}, {006, 1, 2}, {002, 3, 3}}};
static const toeplitz_splitting three_ways = {
    3, 6, {{007, 4, 1}, {016, 2, 2}, {034, 1, 4}, {002, 6, 3}, {004, 5, 5}, {010, 3, 6}}};

/* NOLINTBEGIN(clang-analyzer-core.*): the analyzer cannot see that bits is never 0 */
/* One digit, a column at a time from the last. Each column is the one after it, shifted. */
GF2N_INLINE uint64_t toeplitz_digit(const uint64_t *t, uint64_t v, unsigned bits) {
    uint64_t low = t[0] | t[1] << 1 << (bits - 1);
    uint64_t high = t[1] >> (64 - bits);
    uint64_t sum = 0;
    v <<= 64 - bits;
    if (bits <= 32) {
        for (unsigned j = 0; j < bits; j++, v <<= 1, low >>= 1)
            sum ^= low & (0 - (v >> 63));
    } else {
        for (unsigned j = 0; j < bits; j++, v <<= 1, low = low >> 1 | high << 63, high >>= 1)
            sum ^= low & (0 - (v >> 63));
    }
    return sum & UINT64_MAX >> (64 - bits);
}
/* NOLINTEND(clang-analyzer-core.*) */

GF2N_INLINE void sum_of_blocks(uint64_t *sum, size_t length, const uint64_t *blocks, size_t stride,
                               unsigned set) {
    for (size_t i = 0; i < length; i++) {
        sum[i] = 0;
        GF2N_UNROLLED_FOR (unsigned k = 0; k < 5; k++)
            if (set >> k & 1)
                sum[i] ^= blocks[k * stride + i];
    }
}

/* r = t * v, for a v of `count` digits. The scratch has room for 4 * count digits. */
typedef void toeplitz_function(uint64_t *r, const uint64_t *t, const uint64_t *v, size_t count,
                               unsigned bits, uint64_t *scratch);

/* One level of such a function, which is given itself for the blocks. */
GF2N_INLINE void toeplitz_level(const toeplitz_splitting *splitting, toeplitz_function *recurse,
                                uint64_t *r, const uint64_t *t, const uint64_t *v, size_t count,
                                unsigned bits, uint64_t *scratch) {
    if (count == 1) {
        r[0] = toeplitz_digit(t, v[0], bits);
        return;
    }
    const size_t block = count / splitting->ways;
    uint64_t *matrix = scratch;
    uint64_t *vector = matrix + 2 * block;
    uint64_t *product = vector + block;
    for (size_t i = 0; i < count; i++)
        r[i] = 0;
    GF2N_UNROLLED_FOR (unsigned n = 0; n < splitting->term_count; n++) {
        const toeplitz_term term = splitting->terms[n];
        sum_of_blocks(matrix, 2 * block, t, block, term.matrices);
        sum_of_blocks(vector, block, v, block, term.vectors);
        recurse(product, matrix, vector, block, bits, product + block);
        GF2N_UNROLLED_FOR (unsigned k = 0; k < splitting->ways; k++)
            for (size_t i = 0; i < block && (term.results >> k & 1); i++)
                r[k * block + i] ^= product[i];
    }
}

#endif
