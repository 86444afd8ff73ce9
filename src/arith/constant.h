/* Multiplication by a public polynomial, which is often sparse. */
#ifndef GF2N_ARITH_CONSTANT_H
#define GF2N_ARITH_CONSTANT_H

#include "arith/product.h"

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

/* a << 1. More of a CPU's units can add than shift, but GCC shifts if it sees the equal operands.
 */
GF2N_INLINE word doubled(word a) {
    word same = a;
    GF2N_VECTOR_BARRIER(same);
    return a + same;
}

/* Whether c = (1 + x^i)(1 + x^j), which takes two shifts in place of three. */
GF2N_INLINE bool is_product_of_binomials(const gf2n_constant *c) {
    return c->term_count == 4 && c->terms[0] == 0 && c->terms[1] + c->terms[2] == c->terms[3];
}

/* r += floor(a * c * x^shift), on r's w words. */
GF2N_INLINE void add_multiple(const gf2n_spec *spec, word *r, const word *a, unsigned a_bits,
                              const gf2n_constant *c, int shift, reduction_style style) {
    if (LANES > 1 && spec->words == 1 && shift == 0 && is_product_of_binomials(c)) {
        const word partial = a[0] ^ (c->terms[1] == 1 ? doubled(a[0]) : a[0] << c->terms[1]);
        r[0] ^= partial ^ partial << c->terms[2];
        return;
    }
    if (c->term_count > 0 && (style == BY_SHIFTS || c->term_count <= 2 * words_for(c->bits))) {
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

#endif
