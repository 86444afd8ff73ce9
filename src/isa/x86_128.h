/* 128-bit vectors: SSSE3 and PCLMULQDQ. */
#ifndef GF2N_ISA_X86_128_H
#define GF2N_ISA_X86_128_H

#include <wmmintrin.h>

#include "isa/x86_pair.h"

#define GF2N_VECTOR_BYTES 16
#define GF2N_VECTOR_OPERAND "+v"

typedef uint64_t word __attribute__((vector_size(16)));
typedef uint8_t bytes __attribute__((vector_size(16)));

GF2N_INLINE word vector_mul_evens(word a, word b) {
    return (word)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x00);
}

GF2N_INLINE word vector_mul_odds(word a, word b) {
    return (word)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x11);
}

GF2N_INLINE word vector_evens(word a, word b) {
    return (word)_mm_unpacklo_epi64((__m128i)a, (__m128i)b);
}

GF2N_INLINE word vector_odds(word a, word b) {
    return (word)_mm_unpackhi_epi64((__m128i)a, (__m128i)b);
}

/* Without an intrinsic, so that the compiler can tell that zero stays zero. */
GF2N_INLINE word vector_swap_words(word a) {
    typedef uint32_t quarters __attribute__((vector_size(16)));
    const quarters q = (quarters)a;
    return (word)(quarters){q[2], q[3], q[0], q[1]};
}

GF2N_INLINE word vector_load_packed(const uint8_t *p, size_t size) {
    return (word)pair_load_packed(p, size);
}

GF2N_INLINE void vector_store_packed(uint8_t *p, size_t size, word a) {
    pair_store_packed(p, size, (__m128i)a);
}

GF2N_INLINE word vector_gather(const uint8_t *p, size_t stride) {
    return (word)pair_gather(p, stride);
}

GF2N_INLINE void vector_scatter(uint8_t *p, size_t stride, word a) {
    pair_scatter(p, stride, (__m128i)a);
}

GF2N_INLINE bytes bytes_repeat(const uint8_t *p) {
    return (bytes)_mm_loadu_si128((const __m128i_u *)p);
}

GF2N_INLINE bytes bytes_shuffle(bytes table, bytes index) {
    return (bytes)_mm_shuffle_epi8((__m128i)table, (__m128i)index);
}

GF2N_INLINE bytes bytes_high_nibbles(bytes a) {
    return (bytes)((word)a >> 4) & 15;
}

GF2N_INLINE bytes bytes_zip_low(bytes a, bytes b, size_t size) {
    if (size == 8)
        return (bytes)vector_evens((word)a, (word)b);
    return (bytes)(size == 4 ? _mm_unpacklo_epi32((__m128i)a, (__m128i)b)
                             : _mm_unpacklo_epi8((__m128i)a, (__m128i)b));
}

GF2N_INLINE bytes bytes_zip_high(bytes a, bytes b, size_t size) {
    if (size == 8)
        return (bytes)vector_odds((word)a, (word)b);
    return (bytes)(size == 4 ? _mm_unpackhi_epi32((__m128i)a, (__m128i)b)
                             : _mm_unpackhi_epi8((__m128i)a, (__m128i)b));
}

GF2N_INLINE uint64_t bytes_top_bits(bytes a) {
    return (uint16_t)_mm_movemask_epi8((__m128i)a);
}

GF2N_INLINE void bytes_stream(uint8_t *p, bytes a) {
    _mm_stream_si128((void *)p, (__m128i)a);
}

GF2N_INLINE void finish_streaming(void) {
    _mm_sfence();
}

GF2N_INLINE bytes bytes_min(bytes a, bytes b) {
    return (bytes)_mm_min_epu8((__m128i)a, (__m128i)b);
}

#endif
