/* Unreduced products, and sums of them.
 *
 * Karatsuba's identity is applied to every pair of words:
 *     a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j
 * which takes w(w + 1)/2 word products in place of w^2. The corrections a_i b_i are linear, so a
 * sum of many products applies them once, at the end.
 */
#ifndef GF2N_ARITH_PRODUCT_H
#define GF2N_ARITH_PRODUCT_H

#include "arith/block.h"

typedef struct product_sum {
    wide straight[GF2N_WORDS];    /* of a_i b_i */
    wide crossed[2 * GF2N_WORDS]; /* at i + j, of (a_i + a_j)(b_i + b_j) for i < j */
} product_sum;

GF2N_INLINE void product_clear(const gf2n_spec *spec, product_sum *sum) {
    const wide zero = {0};
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        sum->straight[i] = zero;
    GF2N_UNROLLED_FOR (unsigned k = 0; k < 2 * spec->words; k++)
        sum->crossed[k] = zero;
}

/* In plain C a word product is a call, and GCC's code for dozens in a row is slower than a loop. */
#if GF2N_VECTOR_BYTES == 8 && GF2N_WORDS > 7 && defined(__GNUC__) && !defined(__clang__)
#define FOR_EACH_FACTOR _Pragma("GCC unroll 1") for
#else
#define FOR_EACH_FACTOR GF2N_UNROLLED_FOR
#endif

/* sum += a * b */
GF2N_INLINE void product_add(const gf2n_spec *spec, product_sum *sum, const word *a,
                             const word *b) {
    FOR_EACH_FACTOR (unsigned i = 0; i < spec->words; i++) {
        sum->straight[i] =
            wide_xor(sum->straight[i], word_mul(a[i], b[i], bits_in_word(spec->degree, i)));
        GF2N_UNROLLED_FOR (unsigned j = 0; j < spec->words; j++)
            if (j > i)
                sum->crossed[i + j] =
                    wide_xor(sum->crossed[i + j], word_mul(a[i] ^ a[j], b[i] ^ b[j], 64));
    }
}

/* sum += other */
GF2N_INLINE void product_merge(const gf2n_spec *spec, product_sum *sum, const product_sum *other) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        sum->straight[i] = wide_xor(sum->straight[i], other->straight[i]);
    GF2N_UNROLLED_FOR (unsigned k = 0; k < 2 * spec->words; k++)
        sum->crossed[k] = wide_xor(sum->crossed[k], other->crossed[k]);
}

/* The sum as 2w - 1 overlapping columns: column k covers words k and k + 1. */
GF2N_INLINE void product_columns(const gf2n_spec *spec, wide *columns, const product_sum *sum) {
    const unsigned w = spec->words;
    /* Column k takes the a_i b_i of each word i that meets a partner there: a prefix of them on
     * the way up, and a suffix on the way down. */
    wide prefix = {0};
    wide suffix = {0};
    GF2N_UNROLLED_FOR (unsigned i = 0; i < w; i++) {
        prefix = wide_xor(prefix, sum->straight[i]);
        suffix = wide_xor(suffix, sum->straight[w - 1 - i]);
        columns[2 * w - 2 - i] = wide_xor(suffix, sum->crossed[2 * w - 2 - i]);
        columns[i] = wide_xor(prefix, sum->crossed[i]);
    }
}

/* The count + 1 words that count columns cover. */
GF2N_INLINE void columns_to_words(word *r, const wide *columns, unsigned count) {
    r[0] = word_from(0);
    GF2N_UNROLLED_FOR (unsigned k = 0; k < count; k++) {
        r[k] ^= wide_low(columns[k]);
        r[k + 1] = wide_high(columns[k]);
    }
}

/* The columns of a * a, where a has `bits` bits. In characteristic two the cross terms cancel. */
GF2N_INLINE void square_columns(const gf2n_spec *spec, wide *columns, const word *a,
                                unsigned bits) {
    GF2N_UNROLLED_FOR (size_t i = 0; i < spec->words; i++) {
        columns[2 * i] = word_sqr(a[i], bits_in_word(bits, (unsigned)i));
        columns[2 * i + 1] = (wide){0};
    }
}

/* r = a * b, as 2w words. Only the description's degree and words are read. */
GF2N_INLINE void whole_product(const gf2n_spec *spec, word *r, const word *a, const word *b) {
    product_sum sum;
    wide columns[2 * GF2N_WORDS];
    product_clear(spec, &sum);
    product_add(spec, &sum, a, b);
    product_columns(spec, columns, &sum);
    columns_to_words(r, columns, 2 * spec->words - 1);
}

/* r = a * a, likewise. */
GF2N_INLINE void whole_square(const gf2n_spec *spec, word *r, const word *a) {
    wide columns[2 * GF2N_WORDS];
    square_columns(spec, columns, a, spec->degree);
    columns_to_words(r, columns, 2 * spec->words - 1);
}

#endif
