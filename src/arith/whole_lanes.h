/* An element of 128 bits fills a lane of the multiplier as it lies in memory, so these kernels skip
 * the unpacking into words, and reduce on the multiplier. */
#ifndef GF2N_ARITH_WHOLE_LANES_H
#define GF2N_ARITH_WHOLE_LANES_H

#include "arith/arithmetic.h"

GF2N_INLINE bool fills_whole_lanes(const gf2n_spec *spec) {
    return spec->degree == 128 && spec->modulus_tail.bits <= 64;
}

/* In each lane, low + high * x^64, with the word that overflows folded back. */
GF2N_INLINE word add_raised_lanes(const gf2n_spec *spec, word low, word high) {
    const word tail = word_from(spec->modulus_tail.words[0]);
    return low ^ vector_evens(word_from(0), high) ^ vector_mul_odds(high, tail);
}

GF2N_INLINE void multiply_whole_lanes(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a,
                                      const uint8_t *b, size_t count) {
    REQUIRE_WHOLE_BLOCKS(count);
    for (size_t at = 0; at < 16 * count; at += sizeof(word)) {
        const word x = word_load(a + at, 8);
        const word y = word_load(b + at, 8);
        const word low = vector_mul_evens(x, y);
        const word high = vector_mul_odds(x, y);
        const word middle =
            vector_mul_evens(x ^ vector_odds(x, x), y ^ vector_odds(y, y)) ^ low ^ high;
        word_store(dst + at, 8, add_raised_lanes(spec, low, add_raised_lanes(spec, middle, high)));
    }
}

/* With d = c * x^64 known, a * c = a0 * c + a1 * d has only one word to fold back. */
GF2N_INLINE void scale_whole_lanes(const gf2n_spec *spec, bool add, uint8_t *dst, const word *c,
                                   const uint8_t *a, size_t count) {
    REQUIRE_WHOLE_BLOCKS(count);
    word d[2] = {word_from(0), word_from(1)};
    block_mul(spec, d, d, c, FOR_LATENCY);
    const word low_words = vector_evens(c[0], d[0]);
    const word high_words = vector_evens(c[1], d[1]);
    for (size_t at = 0; at < 16 * count; at += sizeof(word)) {
        const word x = word_load(a + at, 8);
        const word low = vector_mul_evens(x, low_words) ^ vector_mul_odds(x, low_words);
        const word high = vector_mul_evens(x, high_words) ^ vector_mul_odds(x, high_words);
        const word product = add_raised_lanes(spec, low, high);
        word_store(dst + at, 8, add ? product ^ word_load(dst + at, 8) : product);
    }
}

#endif
