/* Products of arrays, of any count, whose elements are a half or a quarter of a word. The degree
 * is a constant, 16 or 32, and both the modulus and its reciprocal are sparse.
 *
 * The multiplier takes such elements one to a word, which leaves most of a vector empty. Only the
 * products need that room: their low and high halves go back where the operands lay, and one
 * reduction then serves a full vector.
 */
#ifndef GF2N_ARITH_SUBWORD_PRODUCT_H
#define GF2N_ARITH_SUBWORD_PRODUCT_H

#include "arith/block.h"
#include "core/ops.h"

typedef uint16_t quarter_words __attribute__((vector_size(sizeof(word))));
typedef uint32_t half_words __attribute__((vector_size(sizeof(word))));

GF2N_INLINE word each_shifted_up(unsigned degree, word a, unsigned bits) {
    return degree == 16 ? (word)((quarter_words)a << (uint16_t)bits)
                        : (word)((half_words)a << bits);
}

GF2N_INLINE word each_shifted_down(unsigned degree, word a, unsigned bits) {
    return degree == 16 ? (word)((quarter_words)a >> (uint16_t)bits)
                        : (word)((half_words)a >> bits);
}

/* Barrett's method, as in reduce.h. Bits that leave an element are those that it would drop. */
GF2N_INLINE word reduce_subwords(const gf2n_spec *spec, word low, word high) {
    const unsigned n = spec->degree;
    word quotient = high;
    GF2N_UNROLLED_FOR (unsigned t = 0; t < spec->reciprocal_tail.term_count; t++)
        if (spec->reciprocal_tail.terms[t] > 1)
            quotient ^= each_shifted_down(n, high, n - spec->reciprocal_tail.terms[t]);
    GF2N_UNROLLED_FOR (unsigned t = 0; t < spec->modulus_tail.term_count; t++)
        low ^= each_shifted_up(n, quotient, spec->modulus_tail.terms[t]);
    return low;
}

/* Elements go in pairs, each of which has room for one product. */
GF2N_INLINE uint64_t firsts_of_pairs(unsigned degree) {
    return UINT64_MAX / ((UINT64_C(1) << degree) + 1);
}

GF2N_INLINE word seconds_lowered(unsigned degree, word a) {
    return degree == 32 ? a >> 32 : each_shifted_down(32, a, 16);
}

GF2N_INLINE word firsts_raised(unsigned degree, word a) {
    return degree == 32 ? a << 32 : each_shifted_up(32, a, 16);
}

/* Of operands whose pairs hold only a first element. */
GF2N_INLINE word multiply_pairs(unsigned degree, word a, word b) {
    if (degree == 32)
        return wide_low(word_mul(a, b, 32));
    return wide_low(wide_xor(word_mul(a & UINT32_MAX, b & UINT32_MAX, 16),
                             word_mul(a & ~(uint64_t)UINT32_MAX, b >> 32, 48)));
}

/* With `is_one_element`, y is that element alone in each word. It then multiplies a whole word of
 * first elements at once. */
GF2N_INLINE word subword_product(const gf2n_spec *spec, word x, word y, bool is_one_element) {
    const unsigned n = spec->degree;
    const uint64_t mask = firsts_of_pairs(n);
    const word firsts = is_one_element ? wide_low(word_mul(x & mask, y, 48))
                                       : multiply_pairs(n, x & mask, y & mask);
    const word seconds = is_one_element
                             ? wide_low(word_mul(seconds_lowered(n, x), y, 48))
                             : multiply_pairs(n, seconds_lowered(n, x), seconds_lowered(n, y));
    return reduce_subwords(spec, (firsts & mask) | firsts_raised(n, seconds),
                           seconds_lowered(n, firsts) | (seconds & ~mask));
}

GF2N_INLINE word subwords_at(const gf2n_spec *spec, gf2n_product_kind kind, const uint8_t *dst,
                             const uint8_t *a, const uint8_t *b, word c, size_t at) {
    const word y = kind == GF2N_BY_ARRAY ? word_load(b + at, 8) : c;
    const word r = subword_product(spec, word_load(a + at, 8), y, kind != GF2N_BY_ARRAY);
    return kind == GF2N_BY_ELEMENT_ADDED ? r ^ word_load(dst + at, 8) : r;
}

GF2N_INLINE void subwords_of_kind(const gf2n_spec *spec, gf2n_product_kind kind, uint8_t *dst,
                                  const uint8_t *a, const uint8_t *b, size_t count) {
    const size_t size = count * element_size(spec);
    const word c = word_from(kind != GF2N_BY_ARRAY ? load_le(b, element_size(spec)) : 0);
    if (size < sizeof(word)) {
        const word y = kind == GF2N_BY_ARRAY ? word_load_ends(b, size) : c;
        const word r = subword_product(spec, word_load_ends(a, size), y, kind != GF2N_BY_ARRAY);
        word_store_ends(dst, size,
                        kind == GF2N_BY_ELEMENT_ADDED ? r ^ word_load_ends(dst, size) : r);
        return;
    }
    /* The last vector overlaps the one before it, so it is worked out first. */
    const size_t last = size - sizeof(word);
    const word ending = subwords_at(spec, kind, dst, a, b, c, last);
    for (size_t at = 0; at < last; at += sizeof(word))
        word_store(dst + at, 8, subwords_at(spec, kind, dst, a, b, c, at));
    word_store(dst + last, 8, ending);
}

GF2N_INLINE void multiply_subwords(const gf2n_spec *spec, gf2n_product_kind kind, uint8_t *dst,
                                   const uint8_t *a, const uint8_t *b, size_t count) {
    if (kind == GF2N_BY_ARRAY)
        subwords_of_kind(spec, GF2N_BY_ARRAY, dst, a, b, count);
    else if (kind == GF2N_BY_ELEMENT)
        subwords_of_kind(spec, GF2N_BY_ELEMENT, dst, a, b, count);
    else
        subwords_of_kind(spec, GF2N_BY_ELEMENT_ADDED, dst, a, b, count);
}

#endif
