/* Operations on each byte of a vector, beside C's bitwise operators and the maps of byte_map.h.
 *
 *   bytes_load(p), bytes_store(p, a)     with no alignment
 *   bytes_flag_zeros(a)                  sets the top bit of exactly the bytes that are 0
 *   bytes_top_bits(a)                    an integer whose bit i is the top bit of byte i
 *
 * Not in plain C:
 *
 *   bytes_min(a, b)
 *
 * Only with GFNI, whose field is that of GFNI_MODULUS:
 *
 *   bytes_gfni_product(a, b)
 *   bytes_gfni_inverse(map, a)           the image of 1 / a under a byte_map
 */
#ifndef GF2N_ISA_BYTE_LANES_H
#define GF2N_ISA_BYTE_LANES_H

#include "isa/byte_map.h"

#if GF2N_VECTOR_BYTES == 8

#define TOP_BITS (EVERY_BYTE << 7)

GF2N_INLINE bytes bytes_load(const uint8_t *p) {
    return load_le(p, 8);
}

GF2N_INLINE void bytes_store(uint8_t *p, bytes a) {
    store_le(p, 8, a);
}

GF2N_INLINE bytes bytes_flag_zeros(bytes a) {
    return ~(((a & ~TOP_BITS) + ~TOP_BITS) | a);
}

/* No two terms of this product meet, and the wanted ones fill its top byte. */
GF2N_INLINE uint64_t bytes_top_bits(bytes a) {
    return (a & TOP_BITS) * UINT64_C(0x0002040810204081) >> 56;
}

#else

GF2N_INLINE bytes bytes_load(const uint8_t *p) {
    bytes a;
    memcpy(&a, p, sizeof a);
    return a;
}

GF2N_INLINE void bytes_store(uint8_t *p, bytes a) {
    memcpy(p, &a, sizeof a);
}

GF2N_INLINE bytes bytes_flag_zeros(bytes a) {
    return (bytes)(a == 0);
}

#ifdef GF2N_ISA_HAS_NEON

GF2N_INLINE uint64_t bytes_top_bits(bytes a) {
    const bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const bytes bits = (bytes)(a >= 128) & weights;
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

GF2N_INLINE bytes bytes_min(bytes a, bytes b) {
    return vminq_u8(a, b);
}

#else

#if GF2N_VECTOR_BYTES == 16
typedef __m128i x86_vector;
#define X86(name) _mm_##name
#define X86_TOP_BITS (uint16_t) _mm_movemask_epi8
#elif GF2N_VECTOR_BYTES == 32
typedef __m256i x86_vector;
#define X86(name) _mm256_##name
#define X86_TOP_BITS (uint32_t) _mm256_movemask_epi8
#else
typedef __m512i x86_vector;
#define X86(name) _mm512_##name
#define X86_TOP_BITS _mm512_movepi8_mask
#endif

GF2N_INLINE uint64_t bytes_top_bits(bytes a) {
    return X86_TOP_BITS((x86_vector)a);
}

GF2N_INLINE bytes bytes_min(bytes a, bytes b) {
    return (bytes)X86(min_epu8)((x86_vector)a, (x86_vector)b);
}

#ifdef GF2N_ISA_HAS_GFNI

enum { GFNI_MODULUS = 0x11B };

GF2N_INLINE bytes bytes_gfni_product(bytes a, bytes b) {
    return (bytes)X86(gf2p8mul_epi8)((x86_vector)a, (x86_vector)b);
}

GF2N_INLINE bytes bytes_gfni_inverse(const byte_map *map, bytes a) {
    return (bytes)X86(gf2p8affineinv_epi64_epi8)((x86_vector)a, (x86_vector)byte_map_matrix(map),
                                                 0);
}

#endif
#endif
#endif

#endif
