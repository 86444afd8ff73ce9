/* 512-bit vectors: AVX-512. The vector_ functions also need VPCLMULQDQ and VBMI. */
#ifndef GF2N_ISA_X86_512_H
#define GF2N_ISA_X86_512_H

#include "isa/x86_halves.h"
#include "isa/x86_intrinsics.h"
#include "isa/x86_pair.h"

#define GF2N_VECTOR_BYTES 64
#define GF2N_VECTOR_OPERAND "+v"

#include "isa/barrier.h"

typedef uint64_t word __attribute__((vector_size(64)));
typedef uint8_t bytes __attribute__((vector_size(64)));

static const bytes byte_positions = {
    0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
    22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
    44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};

GF2N_INLINE word vector_mul_evens(word a, word b) {
    return (word)_mm512_clmulepi64_epi128((__m512i)a, (__m512i)b, 0x00);
}

GF2N_INLINE word vector_mul_odds(word a, word b) {
    return (word)_mm512_clmulepi64_epi128((__m512i)a, (__m512i)b, 0x11);
}

GF2N_INLINE word vector_evens(word a, word b) {
    return (word)_mm512_unpacklo_epi64((__m512i)a, (__m512i)b);
}

GF2N_INLINE word vector_odds(word a, word b) {
    return (word)_mm512_unpackhi_epi64((__m512i)a, (__m512i)b);
}

/* A mask of the first 1 to 64 bytes. */
GF2N_INLINE uint64_t first_bytes(size_t count) {
    return UINT64_MAX >> (64 - count);
}

GF2N_INLINE uint64_t none_or_first_bytes(size_t count) {
    return count == 0 ? 0 : first_bytes(count);
}

GF2N_INLINE word word_load_first(const uint8_t *p, size_t size) {
    return (word)_mm512_maskz_loadu_epi8(none_or_first_bytes(size), p);
}

GF2N_INLINE void word_store_first(uint8_t *p, size_t size, word a) {
    _mm512_mask_storeu_epi8(p, none_or_first_bytes(size), (__m512i)a);
}

/* Where each byte of the vector lies in memory, when its words lie `stride` bytes apart. */
GF2N_INLINE __m512i addresses_of_bytes(size_t stride) {
    return (__m512i)((byte_positions >> 3) * (uint8_t)stride + (byte_positions & 7));
}

/* The reverse: which byte of the vector goes to each of 64 addresses from `first`. */
GF2N_INLINE __m512i bytes_at_addresses(size_t first, size_t stride) {
    const bytes address = byte_positions + (uint8_t)first;
    /* Each value that an address has passed adds its gap. A division would be slow for a stride
     * that is not constant. */
    bytes position = address;
    GF2N_UNROLLED_FOR (size_t passed = 1; passed < 8; passed++)
        position += (bytes)(address >= (uint8_t)(passed * stride)) & (uint8_t)(8 - stride);
    return (__m512i)position;
}

GF2N_INLINE word vector_load_packed(const uint8_t *p, size_t size) {
    if (size == 4)
        return (word)_mm512_cvtepu32_epi64(_mm256_loadu_si256((const __m256i_u *)p));
    if (size == 2)
        return (word)_mm512_cvtepu16_epi64(_mm_loadu_si128((const __m128i_u *)p));
    if (size == 1)
        return (word)_mm512_cvtepu8_epi64(_mm_cvtsi64_si128((long long)load_le(p, 8)));
    const uint64_t used = first_bytes(size) * UINT64_C(0x0101010101010101);
    return (word)_mm512_maskz_permutexvar_epi8(used, addresses_of_bytes(size),
                                               _mm512_maskz_loadu_epi8(first_bytes(8 * size), p));
}

/* A load cannot take its bytes from a masked store in flight, so the usual sizes avoid those. */
GF2N_INLINE void vector_store_packed(uint8_t *p, size_t size, word a) {
    const __m512i packed = _mm512_permutexvar_epi8(bytes_at_addresses(0, size), (__m512i)a);
    if (size == 4)
        _mm256_storeu_si256((__m256i_u *)p, _mm512_castsi512_si256(packed));
    else if (size == 2)
        _mm_storeu_si128((__m128i_u *)p, _mm512_castsi512_si128(packed));
    else if (size == 1)
        _mm_storel_epi64((__m128i_u *)p, _mm512_castsi512_si128(packed));
    else
        _mm512_mask_storeu_epi8(p, first_bytes(8 * size), packed);
}

/* The barriers keep Clang from making a gather instruction of these, which is far slower. */
GF2N_INLINE __m256i four_words_at(const uint8_t *p, size_t stride) {
    __m128i low = pair_gather(p, stride);
    __m128i high = pair_gather(p + 2 * stride, stride);
    GF2N_VECTOR_BARRIER(low);
    GF2N_VECTOR_BARRIER(high);
    return _mm256_set_m128i(high, low);
}

/* Words 9 to 16 bytes apart lie within two vectors: the first and last 64 bytes of their span. */
GF2N_INLINE word vector_gather(const uint8_t *p, size_t stride) {
    if (stride > 16)
        return (word)_mm512_inserti64x4(_mm512_castsi256_si512(four_words_at(p, stride)),
                                        four_words_at(p + 4 * stride, stride), 1);
    const size_t last = 7 * stride + 8 - 64;
    const bytes address = (bytes)addresses_of_bytes(stride);
    const bytes source = address + ((bytes)(address >= 64) & (uint8_t)(64 - last));
    return (word)_mm512_permutex2var_epi8(_mm512_loadu_si512(p), (__m512i)source,
                                          _mm512_loadu_si512(p + last));
}

GF2N_INLINE void vector_scatter(uint8_t *p, size_t stride, word a) {
    if (stride > 16) {
        GF2N_UNROLLED_FOR (unsigned i = 0; i < 8; i++)
            store_le(p + i * stride, 8, a[i]);
        return;
    }
    const size_t last = 7 * stride + 8 - 64;
    uint64_t first_mask = 0;
    uint64_t last_mask = 0;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < 4; i++) {
        first_mask |= first_bytes(8) << i * stride;
        last_mask |= first_bytes(8) << (56 - i * stride);
    }
    _mm512_mask_storeu_epi8(p, first_mask,
                            _mm512_permutexvar_epi8(bytes_at_addresses(0, stride), (__m512i)a));
    _mm512_mask_storeu_epi8(p + last, last_mask,
                            _mm512_permutexvar_epi8(bytes_at_addresses(last, stride), (__m512i)a));
}

GF2N_INLINE word strided_load(const uint8_t *p, size_t stride) {
    return (word)_mm512_inserti64x4(_mm512_castsi256_si512(two_halves_load(p, stride)),
                                    two_halves_load(p + 2 * stride, stride), 1);
}

GF2N_INLINE void strided_store(uint8_t *p, size_t stride, word a) {
    two_halves_store(p, stride, _mm512_castsi512_si256((__m512i)a));
    two_halves_store(p + 2 * stride, stride, _mm512_extracti64x4_epi64((__m512i)a, 1));
}

GF2N_INLINE bytes bytes_repeat(const uint8_t *p) {
    return (bytes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i_u *)p));
}

GF2N_INLINE bytes bytes_shuffle(bytes table, bytes index) {
    return (bytes)_mm512_shuffle_epi8((__m512i)table, (__m512i)index);
}

GF2N_INLINE bytes bytes_high_nibbles(bytes a) {
    return (bytes)((word)a >> 4) & 15;
}

GF2N_INLINE bytes bytes_zip_low(bytes a, bytes b, size_t size) {
    if (size == 8)
        return (bytes)vector_evens((word)a, (word)b);
    return (bytes)(size == 4 ? _mm512_unpacklo_epi32((__m512i)a, (__m512i)b)
                             : _mm512_unpacklo_epi8((__m512i)a, (__m512i)b));
}

GF2N_INLINE bytes bytes_zip_high(bytes a, bytes b, size_t size) {
    if (size == 8)
        return (bytes)vector_odds((word)a, (word)b);
    return (bytes)(size == 4 ? _mm512_unpackhi_epi32((__m512i)a, (__m512i)b)
                             : _mm512_unpackhi_epi8((__m512i)a, (__m512i)b));
}

GF2N_INLINE uint64_t bytes_top_bits(bytes a) {
    return _mm512_movepi8_mask((__m512i)a);
}

GF2N_INLINE void bytes_stream(uint8_t *p, bytes a) {
    _mm512_stream_si512((void *)p, (__m512i)a);
}

GF2N_INLINE void finish_streaming(void) {
    _mm_sfence();
}

GF2N_INLINE bytes bytes_min(bytes a, bytes b) {
    return (bytes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

GF2N_INLINE bytes bytes_affine(bytes a, word matrix) {
    return (bytes)_mm512_gf2p8affine_epi64_epi8((__m512i)a, (__m512i)matrix, 0);
}

GF2N_INLINE bytes bytes_affine_of_inverse(bytes a, word matrix) {
    return (bytes)_mm512_gf2p8affineinv_epi64_epi8((__m512i)a, (__m512i)matrix, 0);
}

GF2N_INLINE bytes bytes_gfni_product(bytes a, bytes b) {
    return (bytes)_mm512_gf2p8mul_epi8((__m512i)a, (__m512i)b);
}

#endif
