/* Reduction modulo f, by Barrett's method.
 *
 * Folding the high half down takes more rounds the higher f's second term is: four for
 * x^32+x^22+x^2+x+1. Barrett's quotient is exact for polynomials, so any f takes two
 * multiplications by constants. For a sparse f both constants are sparse too, and the
 * multiplications become the same few shifts that folding would use.
 */
#ifndef GF2N_ARITH_REDUCE_H
#define GF2N_ARITH_REDUCE_H

#include <stdbool.h>

#include "arith/fold.h"

GF2N_INLINE uint64_t one_word_modulus(const gf2n_spec *spec) {
    return UINT64_C(1) << spec->degree % 64 | spec->modulus_tail.words[0];
}

GF2N_INLINE uint64_t one_word_reciprocal(const gf2n_spec *spec) {
    return (UINT64_C(1) << spec->degree % 64 | spec->reciprocal_tail.words[0])
           << (64 - 2 * spec->degree) % 64;
}

/* p mod f, where p fits one word. With the reciprocal scaled so that the quotient is a product's
 * high word, and with the leading terms included, nothing needs shifting or masking. */
GF2N_INLINE word reduce_one_word(word p, word modulus, word reciprocal) {
    return p ^ wide_low(word_mul(wide_high(word_mul(p, reciprocal, 64)), modulus, 64));
}

/* r = p mod f, for a p of 2w words and degree at most 2n - 2. */
GF2N_INLINE void reduce(const gf2n_spec *spec, word *r, const word *p, reduction_style style) {
    const unsigned n = spec->degree;
    if (style == BY_MULTIPLIER && n <= 32) {
        r[0] = reduce_one_word(p[0], word_from(one_word_modulus(spec)),
                               word_from(one_word_reciprocal(spec)));
        return;
    }
    word high[GF2N_WORDS];
    word quotient[GF2N_WORDS];

    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        high[i] = word_from(0);
    add_shifted(spec, high, p, 2 * n - 1, -(int)n);

    /* floor(p / f) = floor(high * floor(x^2n / f) / x^n) */
    block_copy(spec, quotient, high);
    add_multiple(spec, quotient, high, n - 1, &spec->reciprocal_tail, -(int)n, style);

    /* p - quotient * f has degree below n, so only the low n bits need working out. */
    block_copy(spec, r, p);
    add_multiple(spec, r, quotient, n - 1, &spec->modulus_tail, 0, style);
    r[spec->words - 1] &= top_word_mask(spec);
}

/* r = the product with these columns, mod f. This overwrites them. */
GF2N_INLINE void reduce_columns(const gf2n_spec *spec, word *r, wide *columns,
                                reduction_style style) {
    if (style == BY_MULTIPLIER && can_fold_by_multiplier(spec)) {
        fold_by_multiplier(spec, r, columns, 2 * spec->degree - 1);
        trim(spec, r, style);
        return;
    }
    word p[2 * GF2N_WORDS];
    columns_to_words(p, columns, 2 * spec->words - 1);
    if (spec->words == 2 && spare_bits(spec) == 1 && can_fold_by_shifts(spec)) {
        fold_by_shifts(spec, r, p, false); /* there its shifts are nearly all by whole words */
        trim(spec, r, BY_SHIFTS);
        return;
    }
    reduce(spec, r, p, style);
}

/* r = the sum mod f. */
GF2N_INLINE void product_reduce(const gf2n_spec *spec, word *r, const product_sum *sum,
                                reduction_style style) {
    wide columns[2 * GF2N_WORDS];
    product_columns(spec, columns, sum);
    reduce_columns(spec, r, columns, style);
}

#endif
