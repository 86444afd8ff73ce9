/* Moves the halves of a 256-bit register to and from memory, `stride` bytes apart, with AVX2. */
#ifndef GF2N_ISA_X86_HALVES_H
#define GF2N_ISA_X86_HALVES_H

#include "isa/x86_intrinsics.h"

GF2N_INLINE __m256i two_halves_load(const uint8_t *p, size_t stride) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i_u *)p)),
                                   _mm_loadu_si128((const __m128i_u *)(p + stride)), 1);
}

GF2N_INLINE void two_halves_store(uint8_t *p, size_t stride, __m256i a) {
    _mm_storeu_si128((__m128i_u *)p, _mm256_castsi256_si128(a));
    _mm_storeu_si128((__m128i_u *)(p + stride), _mm256_extracti128_si256(a, 1));
}

#endif
