/* 256-bit vectors: AVX2 and VPCLMULQDQ. */
#ifndef GF2N_ISA_X86_256_H
#define GF2N_ISA_X86_256_H

#include <immintrin.h>

#include "isa/x86_pair.h"

#define GF2N_VECTOR_BYTES 32

typedef uint64_t word __attribute__((vector_size(32)));

GF2N_INLINE word vector_mul_evens(word a, word b) {
    return (word)_mm256_clmulepi64_epi128((__m256i)a, (__m256i)b, 0x00);
}

GF2N_INLINE word vector_mul_odds(word a, word b) {
    return (word)_mm256_clmulepi64_epi128((__m256i)a, (__m256i)b, 0x11);
}

GF2N_INLINE word vector_evens(word a, word b) {
    return (word)_mm256_unpacklo_epi64((__m256i)a, (__m256i)b);
}

GF2N_INLINE word vector_odds(word a, word b) {
    return (word)_mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
}

GF2N_INLINE word vector_load_packed(const uint8_t *p, size_t size) {
    switch (size) {
    case 1: return (word)_mm256_cvtepu8_epi64(_mm_cvtsi32_si128((int)load_le(p, 4)));
    case 2: return (word)_mm256_cvtepu16_epi64(_mm_cvtsi64_si128((long long)load_le(p, 8)));
    case 4: return (word)_mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i_u *)p));
    default:
        return (word)_mm256_set_m128i(pair_load_packed(p + 2 * size, size),
                                      pair_load_packed(p, size));
    }
}

GF2N_INLINE void vector_store_packed(uint8_t *p, size_t size, word a) {
    pair_store_packed(p, size, _mm256_castsi256_si128((__m256i)a));
    pair_store_packed(p + 2 * size, size, _mm256_extracti128_si256((__m256i)a, 1));
}

GF2N_INLINE word vector_gather(const uint8_t *p, size_t stride) {
    return (word)_mm256_set_m128i(pair_gather(p + 2 * stride, stride), pair_gather(p, stride));
}

GF2N_INLINE void vector_scatter(uint8_t *p, size_t stride, word a) {
    pair_scatter(p, stride, _mm256_castsi256_si128((__m256i)a));
    pair_scatter(p + 2 * stride, stride, _mm256_extracti128_si256((__m256i)a, 1));
}

#endif
