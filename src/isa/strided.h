/* Loads and stores each 128 bits of a vector at an address of its own, `stride` bytes apart. The
 * stores go in ascending order, so where they overlap the later one wins. */
#ifndef GF2N_ISA_STRIDED_H
#define GF2N_ISA_STRIDED_H

#include "isa/isa.h"

#if GF2N_VECTOR_BYTES == 16

GF2N_INLINE word strided_load(const uint8_t *p, size_t stride GF2N_UNUSED) {
    return word_load(p, 8);
}

GF2N_INLINE void strided_store(uint8_t *p, size_t stride GF2N_UNUSED, word a) {
    word_store(p, 8, a);
}

#else

GF2N_INLINE __m256i two_halves_load(const uint8_t *p, size_t stride) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i_u *)p)),
                                   _mm_loadu_si128((const __m128i_u *)(p + stride)), 1);
}

GF2N_INLINE void two_halves_store(uint8_t *p, size_t stride, __m256i a) {
    _mm_storeu_si128((__m128i_u *)p, _mm256_castsi256_si128(a));
    _mm_storeu_si128((__m128i_u *)(p + stride), _mm256_extracti128_si256(a, 1));
}

GF2N_INLINE word strided_load(const uint8_t *p, size_t stride) {
#if GF2N_VECTOR_BYTES == 32
    return (word)two_halves_load(p, stride);
#else
    return (word)_mm512_inserti64x4(_mm512_castsi256_si512(two_halves_load(p, stride)),
                                    two_halves_load(p + 2 * stride, stride), 1);
#endif
}

GF2N_INLINE void strided_store(uint8_t *p, size_t stride, word a) {
#if GF2N_VECTOR_BYTES == 32
    two_halves_store(p, stride, (__m256i)a);
#else
    two_halves_store(p, stride, _mm512_castsi512_si256((__m512i)a));
    two_halves_store(p + 2 * stride, stride, _mm512_extracti64x4_epi64((__m512i)a, 1));
#endif
}

#endif

#endif
