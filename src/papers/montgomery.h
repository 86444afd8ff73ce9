/* Koc and Acar's word-level Montgomery multiplication, on one lane.
 *
 * Adding a multiple of f can clear the low word of a sum, and the sum then divides by x^64 exactly.
 * So reduction needs no quotient from the top, and costs the same for any f. After w rounds the
 * result is the product over R = x^(64w), and is fully reduced.
 *
 * The division is not carried out: round i works on the sum from its word i.
 */
#ifndef GF2N_PAPERS_MONTGOMERY_H
#define GF2N_PAPERS_MONTGOMERY_H

#include "core/run_time_spec.h"
#include "isa/isa.h"

/* sum += x * b, where b has w words and the sum one more. */
GF2N_INLINE void add_row(word *sum, word x, const uint64_t *b, size_t w) {
    word carry = word_from(0);
    for (size_t j = 0; j < w; j++) {
        const wide product = word_mul(x, word_from(b[j]), 64);
        sum[j] ^= wide_low(product) ^ carry;
        carry = wide_high(product);
    }
    sum[w] ^= carry;
}

GF2N_INLINE void clear_low_word(const gf2n_polynomial_basis *basis, word *sum, size_t w) {
    const word multiple = wide_low(word_mul(sum[0], word_from(basis->low_word_inverse), 64));
    add_row(sum, multiple, basis->low_words, w);
    if (basis->spec.degree % 64 == 0) /* x^n is a word of its own */
        sum[w] ^= multiple;
}

/* r = a * b / R. There is room for 2w words at `sum`. */
GF2N_INLINE void montgomery_mul(const gf2n_polynomial_basis *basis, uint64_t *r, const uint64_t *a,
                                const uint64_t *b, word *sum, size_t w) {
    for (size_t i = 0; i < w; i++)
        sum[i] = sum[w + i] = word_from(0);
    for (size_t i = 0; i < w; i++) {
        add_row(sum + i, word_from(a[i]), b, w);
        clear_low_word(basis, sum + i, w);
    }
    for (size_t i = 0; i < w; i++)
        r[i] = word_lane(sum[w + i], 0);
}

/* a = a * a / R, so many times over. A square has no cross terms, so it needs no rows. */
GF2N_INLINE void montgomery_square(const gf2n_polynomial_basis *basis, uint64_t *a, unsigned times,
                                   word *sum, size_t w) {
    for (size_t i = 0; i < w; i++)
        sum[w + i] = word_from(a[i]);
    for (; times > 0; times--) {
        for (size_t i = 0; i < w; i++) {
            const wide square = word_sqr(sum[w + i], 64);
            sum[2 * i] = wide_low(square);
            sum[2 * i + 1] = wide_high(square);
        }
        for (size_t i = 0; i < w; i++)
            clear_low_word(basis, sum + i, w);
    }
    for (size_t i = 0; i < w; i++)
        a[i] = word_lane(sum[w + i], 0);
}

#endif
