/* Reduction by folding whole words, for a modulus f = x^n + tail whose tail is low.
 *
 * An element's top word has s spare bits, so x^(64w) = tail * x^s. Adding each high word times that
 * to the words below takes no unaligned extraction, and leaves a "loose" element: right modulo f,
 * but with its spare bits in use. Trimming folds those too. A run of squarings trims only once.
 */
#ifndef GF2N_ARITH_FOLD_H
#define GF2N_ARITH_FOLD_H

#include "arith/constant.h"

GF2N_INLINE unsigned spare_bits(const gf2n_spec *spec) {
    return 64 * spec->words - spec->degree;
}

/* Whether each word's fold is a single word product. */
GF2N_INLINE bool can_fold_by_multiplier(const gf2n_spec *spec) {
    return spec->words > 1 && spec->modulus_tail.bits + spare_bits(spec) <= 64;
}

/* Whether f is a trinomial, and each word's fold lands wholly below that word. */
GF2N_INLINE bool can_fold_by_shifts(const gf2n_spec *spec) {
    return spec->words > 1 && spec->modulus_tail.term_count == 2 &&
           spec->modulus_tail.bits - 1 + spare_bits(spec) <= 64 * (spec->words - 1);
}

/* r = a product of `bits` bits, loose. This overwrites its columns. */
GF2N_INLINE void fold_by_multiplier(const gf2n_spec *spec, word *r, wide *columns, unsigned bits) {
    const unsigned w = spec->words;
    const word factor = word_from(spec->modulus_tail.words[0] << spare_bits(spec));
    GF2N_UNROLLED_FOR (unsigned done = 0; done < w; done++) {
        const unsigned k = 2 * w - 1 - done;
        word high = wide_high(columns[k - 1]);
        if (done > 0)
            high ^= wide_low(columns[k]);
        if (64 * k < bits)
            columns[k - w] = wide_xor(columns[k - w], word_mul(high, factor, 64));
    }
    word low[GF2N_WORDS + 1];
    columns_to_words(low, columns, w);
    block_copy(spec, r, low);
}

/* r = the product whose 2w words are p, loose. This overwrites them. */
GF2N_INLINE void fold_by_shifts(const gf2n_spec *spec, word *r, word *p, bool is_square) {
    const unsigned w = spec->words;
    /* No word of a square has its top bit set, and with only two words no fold sets it. */
    const unsigned bits = is_square && w == 2 ? 63 : 64;
    const unsigned top_bits = 2 * spare_bits(spec) < 63 ? 63 - 2 * spare_bits(spec) : 0;
    GF2N_UNROLLED_FOR (unsigned done = 0; done < w; done++) {
        word *below = p + (w - 1 - done);
        add_multiple(spec, below, below + w, done == 0 && !is_square ? top_bits : bits,
                     &spec->modulus_tail, (int)spare_bits(spec), BY_SHIFTS);
    }
    block_copy(spec, r, p);
}

/* Reduces a loose element fully. */
GF2N_INLINE void trim(const gf2n_spec *spec, word *a, reduction_style style) {
    if (spare_bits(spec) == 0)
        return;
    const word excess = a[spec->words - 1] >> spec->degree % 64;
    a[spec->words - 1] &= top_word_mask(spec);
    add_multiple(spec, a, &excess, spare_bits(spec), &spec->modulus_tail, 0, style);
}

#endif
