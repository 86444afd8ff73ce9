/* Reduction modulo f, by Barrett's method.
 *
 * Folding the high half down takes more rounds the higher f's second term is: four for
 * x^32+x^22+x^2+x+1. Barrett's quotient is exact for polynomials, so any f takes two
 * multiplications by constants. For a sparse f both constants are sparse too, and the
 * multiplications become the same few shifts that folding would use.
 */
#ifndef GF2N_KERNEL_REDUCE_H
#define GF2N_KERNEL_REDUCE_H

#include <stdbool.h>

#include "kernel/product.h"

/* How to multiply by a sparse constant. Shifts have the shorter latency and leave the multiplier
 * free; on one lane the multiplier takes fewer instructions. */
typedef enum reduction_style { BY_SHIFTS, BY_MULTIPLIER } reduction_style;

/* r += floor(a * x^shift), on r's w words. The shift may be negative, and a has a_bits bits. */
GF2N_INLINE void add_shifted(const gf2n_spec *spec, word *r, const word *a, unsigned a_bits,
                             int shift) {
    const int a_words = (int)words_for(a_bits);
    const int bits = shift & 63;
    const int whole = (shift - bits) / 64;
    GF2N_UNROLLED_FOR (int i = 0; i < (int)spec->words; i++) {
        const int from = i - whole;
        if (from >= 0 && from < a_words)
            r[i] ^= a[from] << bits;
        if (from > 0 && from <= a_words &&
            bits + (int)bits_in_word(a_bits, (unsigned)from - 1) > 64)
            r[i] ^= a[from - 1] >> (64 - bits) % 64;
    }
}

/* r += floor(a * c * x^shift), on r's w words. */
GF2N_INLINE void add_multiple(const gf2n_spec *spec, word *r, const word *a, unsigned a_bits,
                              const gf2n_constant *c, int shift, reduction_style style) {
    if (c->term_count > 0 && (style == BY_SHIFTS || c->term_count <= 2)) {
        GF2N_UNROLLED_FOR (unsigned t = 0; t < c->term_count; t++)
            add_shifted(spec, r, a, a_bits, shift + c->terms[t]);
        return;
    }
    word product[2 * GF2N_WORDS];
    wide columns[2 * GF2N_WORDS];
    GF2N_UNROLLED_FOR (unsigned k = 0; k < 2 * spec->words - 1; k++) {
        columns[k] = (wide){0};
        GF2N_UNROLLED_FOR (unsigned j = 0; j < words_for(c->bits); j++)
            if (j <= k && k - j < words_for(a_bits))
                columns[k] = wide_xor(columns[k], word_mul(a[k - j], word_from(c->words[j]),
                                                           GF2N_MIN(spec->degree, 64)));
    }
    columns_to_words(product, columns, 2 * spec->words - 1);
    add_shifted(spec, r, product, a_bits + c->bits - 1, shift);
}

/* The same where p fits one word. With the reciprocal scaled so that the quotient is a product's
 * high word, and with the leading terms included, nothing needs shifting or masking. */
GF2N_INLINE word reduce_one_word(const gf2n_spec *spec, word p) {
    const uint64_t leading_term = UINT64_C(1) << spec->degree % 64;
    const uint64_t modulus = leading_term | spec->modulus_tail.words[0];
    const uint64_t reciprocal = (leading_term | spec->reciprocal_tail.words[0])
                                << (64 - 2 * spec->degree) % 64;
    const word quotient = wide_high(word_mul(p, word_from(reciprocal), 64));
    return p ^ wide_low(word_mul(quotient, word_from(modulus), 64));
}

/* r = p mod f, for a p of 2w words and degree at most 2n - 2. */
GF2N_INLINE void reduce(const gf2n_spec *spec, word *r, const word *p, reduction_style style) {
    const unsigned n = spec->degree;
    if (style == BY_MULTIPLIER && n <= 32) {
        r[0] = reduce_one_word(spec, p[0]);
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

/* r = the sum mod f.
 *
 * Where x^n starts a word and equals a one-word tail, the multiplier folds each high word straight
 * onto the columns below, which saves splitting them into words first. */
GF2N_INLINE void product_reduce(const gf2n_spec *spec, word *r, const product_sum *sum,
                                reduction_style style) {
    const unsigned w = spec->words;
    wide columns[2 * GF2N_WORDS];
    word p[2 * GF2N_WORDS];
    product_columns(spec, columns, sum);
    if (style == BY_SHIFTS || w == 1 || spec->degree % 64 != 0 || spec->modulus_tail.bits > 64) {
        columns_to_words(p, columns, 2 * w - 1);
        reduce(spec, r, p, style);
        return;
    }
    GF2N_UNROLLED_FOR (unsigned done = 0; done < w; done++) {
        const unsigned k = 2 * w - 1 - done;
        word high = wide_high(columns[k - 1]);
        if (done > 0)
            high ^= wide_low(columns[k]);
        columns[k - w] =
            wide_xor(columns[k - w], word_mul(high, word_from(spec->modulus_tail.words[0]), 64));
    }
    columns_to_words(p, columns, w);
    block_copy(spec, r, p);
}

#endif
