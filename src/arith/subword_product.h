/* Products of arrays whose elements are a half or a quarter of a word.
 *
 * The multiplier takes such elements one to a word, which leaves most of a vector empty. Only the
 * products need that room: their low and high halves go back where the operands lay, and one
 * reduction then serves a full vector.
 *
 * Whoever includes this defines GF2N_DEGREE as 16 or 32.
 */
#ifndef GF2N_ARITH_SUBWORD_PRODUCT_H
#define GF2N_ARITH_SUBWORD_PRODUCT_H

#include "arith/block.h"

typedef GF2N_PASTE(uint, GF2N_DEGREE, _, t) elements __attribute__((vector_size(sizeof(word))));

/* Barrett's method, as in reduce.h. Bits that leave an element are those that it would drop. */
GF2N_INLINE elements reduce_elements(const gf2n_spec *spec, elements low, elements high) {
    elements quotient = high;
    GF2N_UNROLLED_FOR (unsigned t = 0; t < spec->reciprocal_tail.term_count; t++)
        if (spec->reciprocal_tail.terms[t] > 1)
            quotient ^= high >> (GF2N_DEGREE - spec->reciprocal_tail.terms[t]);
    GF2N_UNROLLED_FOR (unsigned t = 0; t < spec->modulus_tail.term_count; t++)
        low ^= quotient << spec->modulus_tail.terms[t];
    return low;
}

/* Elements go in pairs, each of which has room for one product. */
#define FIRSTS_OF_PAIRS (UINT64_MAX / ((UINT64_C(1) << GF2N_DEGREE) + 1))

GF2N_INLINE word seconds_lowered(word a) {
    return GF2N_DEGREE == 32 ? a >> 32 : a >> GF2N_DEGREE & FIRSTS_OF_PAIRS;
}

GF2N_INLINE word firsts_raised(word a) {
    return GF2N_DEGREE == 32 ? a << 32 : (a & FIRSTS_OF_PAIRS) << GF2N_DEGREE;
}

/* Of operands whose pairs hold only a first element. */
GF2N_INLINE word multiply_pairs(word a, word b) {
    if (GF2N_DEGREE == 32)
        return wide_low(word_mul(a, b, 32));
    return wide_low(wide_xor(word_mul(a & UINT32_MAX, b & UINT32_MAX, 16),
                             word_mul(a & ~(uint64_t)UINT32_MAX, b >> 32, 48)));
}

/* Returns how many elements it has done, from the start: none unless the modulus is sparse. */
GF2N_INLINE size_t multiply_subwords(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a,
                                     const uint8_t *b, size_t count) {
    if (spec->reciprocal_tail.term_count == 0 || spec->modulus_tail.term_count == 0)
        return 0;
    size_t at = 0;
    for (; at + sizeof(word) <= count * element_size(spec); at += sizeof(word)) {
        const word x = word_load(a + at, 8);
        const word y = word_load(b + at, 8);
        const word firsts = multiply_pairs(x & FIRSTS_OF_PAIRS, y & FIRSTS_OF_PAIRS);
        const word seconds = multiply_pairs(seconds_lowered(x), seconds_lowered(y));
        const word low = (firsts & FIRSTS_OF_PAIRS) | firsts_raised(seconds);
        const word high = seconds_lowered(firsts) | (seconds & ~FIRSTS_OF_PAIRS);
        word_store(dst + at, 8, (word)reduce_elements(spec, (elements)low, (elements)high));
    }
    return at / element_size(spec);
}

#endif
