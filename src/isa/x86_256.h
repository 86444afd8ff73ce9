/* 256-bit vectors: AVX2. Each build calls only what its flags allow of GFNI and VPCLMULQDQ. */
#ifndef GF2N_ISA_X86_256_H
#define GF2N_ISA_X86_256_H

#include "isa/x86_halves.h"
#include "isa/x86_intrinsics.h"
#include "isa/x86_pair.h"

#define GF2N_VECTOR_BYTES 32
#define GF2N_VECTOR_OPERAND "+v"

typedef uint64_t word __attribute__((vector_size(32)));
typedef uint8_t bytes __attribute__((vector_size(32)));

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

typedef uint64_t half_vector __attribute__((vector_size(16)));

GF2N_INLINE word vector_of_halves(half_vector low, half_vector high) {
    return (word)_mm256_set_m128i((__m128i)high, (__m128i)low);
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

GF2N_INLINE word strided_load(const uint8_t *p, size_t stride) {
    return (word)two_halves_load(p, stride);
}

GF2N_INLINE void strided_store(uint8_t *p, size_t stride, word a) {
    two_halves_store(p, stride, (__m256i)a);
}

GF2N_INLINE bytes bytes_repeat(const uint8_t *p) {
    return (bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i_u *)p));
}

GF2N_INLINE bytes bytes_shuffle(bytes table, bytes index) {
    return (bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)index);
}

GF2N_INLINE bytes bytes_high_nibbles(bytes a) {
    return (bytes)((word)a >> 4) & 15;
}

GF2N_INLINE bytes bytes_zip_low(bytes a, bytes b, size_t size) {
    if (size == 8)
        return (bytes)vector_evens((word)a, (word)b);
    return (bytes)(size == 4 ? _mm256_unpacklo_epi32((__m256i)a, (__m256i)b)
                             : _mm256_unpacklo_epi8((__m256i)a, (__m256i)b));
}

GF2N_INLINE bytes bytes_zip_high(bytes a, bytes b, size_t size) {
    if (size == 8)
        return (bytes)vector_odds((word)a, (word)b);
    return (bytes)(size == 4 ? _mm256_unpackhi_epi32((__m256i)a, (__m256i)b)
                             : _mm256_unpackhi_epi8((__m256i)a, (__m256i)b));
}

GF2N_INLINE uint64_t bytes_top_bits(bytes a) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)a);
}

GF2N_INLINE void bytes_stream(uint8_t *p, bytes a) {
    _mm256_stream_si256((void *)p, (__m256i)a);
}

GF2N_INLINE void finish_streaming(void) {
    _mm_sfence();
}

GF2N_INLINE bytes bytes_min(bytes a, bytes b) {
    return (bytes)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

GF2N_INLINE bytes bytes_affine(bytes a, word matrix) {
    return (bytes)_mm256_gf2p8affine_epi64_epi8((__m256i)a, (__m256i)matrix, 0);
}

GF2N_INLINE bytes bytes_affine_of_inverse(bytes a, word matrix) {
    return (bytes)_mm256_gf2p8affineinv_epi64_epi8((__m256i)a, (__m256i)matrix, 0);
}

GF2N_INLINE bytes bytes_gfni_product(bytes a, bytes b) {
    return (bytes)_mm256_gf2p8mul_epi8((__m256i)a, (__m256i)b);
}

#endif
