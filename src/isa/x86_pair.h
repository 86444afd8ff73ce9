/* Moves two values between memory and the halves of a 128-bit register, with SSSE3. */
#ifndef GF2N_ISA_X86_PAIR_H
#define GF2N_ISA_X86_PAIR_H

#include <tmmintrin.h>

typedef uint8_t pair_bytes __attribute__((vector_size(16)));

#define PAIR_POSITIONS ((pair_bytes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

GF2N_INLINE __m128i pair_gather(const uint8_t *p, size_t stride) {
    return _mm_set_epi64x((long long)load_le(p + stride, 8), (long long)load_le(p, 8));
}

GF2N_INLINE void pair_scatter(uint8_t *p, size_t stride, __m128i a) {
    memcpy(p, &a, 8);
    memcpy(p + stride, (const uint8_t *)&a + 8, 8);
}

/* Values of 5 to 7 bytes travel as the first 8 and the last 8 bytes of the two, which overlap. */
GF2N_INLINE __m128i pair_load_packed(const uint8_t *p, size_t size) {
    const __m128i packed = size <= 4 ? _mm_cvtsi64_si128((long long)load_le(p, 2 * size))
                                     : pair_gather(p, 2 * size - 8);
    const uint8_t second = (uint8_t)(size <= 4 ? size : 16 - size);
    const pair_bytes offset = PAIR_POSITIONS & 7;
    const pair_bytes source = (PAIR_POSITIONS >> 3) * second + offset;
    return _mm_shuffle_epi8(packed, (__m128i)(source | (pair_bytes)(offset >= (uint8_t)size)));
}

GF2N_INLINE void pair_store_packed(uint8_t *p, size_t size, __m128i a) {
    const pair_bytes address = PAIR_POSITIONS - (PAIR_POSITIONS >> 3) * (uint8_t)(16 - 2 * size);
    const pair_bytes in_second = (pair_bytes)(address >= (uint8_t)size);
    const __m128i packed =
        _mm_shuffle_epi8(a, (__m128i)(address + (in_second & (uint8_t)(8 - size))));
    if (size <= 4)
        store_le(p, 2 * size, (uint64_t)_mm_cvtsi128_si64(packed));
    else
        pair_scatter(p, 2 * size - 8, packed);
}

#endif
