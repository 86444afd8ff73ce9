/* 128-bit vectors on little-endian AArch64: NEON and PMULL. */
#ifndef GF2N_ISA_NEON_H
#define GF2N_ISA_NEON_H

#if defined(GF2N_ISA_HAS_PMULL) && !defined(__clang__)
#pragma GCC target("+crypto")
#endif

#include <arm_neon.h>

#define GF2N_VECTOR_BYTES 16
#define GF2N_VECTOR_OPERAND "+w"

typedef uint64_t word __attribute__((vector_size(16)));
typedef uint8x16_t bytes;

GF2N_INLINE word vector_mul_evens(word a, word b) {
    return (word)vreinterpretq_u64_p128(
        vmull_p64(vgetq_lane_p64((poly64x2_t)a, 0), vgetq_lane_p64((poly64x2_t)b, 0)));
}

GF2N_INLINE word vector_mul_odds(word a, word b) {
    return (word)vreinterpretq_u64_p128(vmull_high_p64((poly64x2_t)a, (poly64x2_t)b));
}

GF2N_INLINE word vector_evens(word a, word b) {
    return (word)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
}

GF2N_INLINE word vector_odds(word a, word b) {
    return (word)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
}

GF2N_INLINE word vector_swap_words(word a) {
    return (word)vextq_u64((uint64x2_t)a, (uint64x2_t)a, 1);
}

GF2N_INLINE word vector_load_packed(const uint8_t *p, size_t size) {
    if (size == 4)
        return (word)vmovl_u32(vreinterpret_u32_u8(vld1_u8(p)));
    return (word){load_le(p, size), load_le(p + size, size)};
}

GF2N_INLINE void vector_store_packed(uint8_t *p, size_t size, word a) {
    if (size == 4) {
        vst1_u8(p, vreinterpret_u8_u32(vmovn_u64((uint64x2_t)a)));
        return;
    }
    store_le(p, size, a[0]);
    store_le(p + size, size, a[1]);
}

GF2N_INLINE word vector_gather(const uint8_t *p, size_t stride) {
    return (word)vcombine_u8(vld1_u8(p), vld1_u8(p + stride));
}

GF2N_INLINE void vector_scatter(uint8_t *p, size_t stride, word a) {
    vst1_u8(p, vget_low_u8((uint8x16_t)a));
    vst1_u8(p + stride, vget_high_u8((uint8x16_t)a));
}

GF2N_INLINE bytes bytes_repeat(const uint8_t *p) {
    return vld1q_u8(p);
}

GF2N_INLINE bytes bytes_shuffle(bytes table, bytes index) {
    return vqtbl1q_u8(table, index);
}

GF2N_INLINE bytes bytes_high_nibbles(bytes a) {
    return vshrq_n_u8(a, 4);
}

GF2N_INLINE bytes bytes_zip_low(bytes a, bytes b, size_t size) {
    if (size == 8)
        return (bytes)vector_evens((word)a, (word)b);
    return size == 4 ? (bytes)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b) : vzip1q_u8(a, b);
}

GF2N_INLINE bytes bytes_zip_high(bytes a, bytes b, size_t size) {
    if (size == 8)
        return (bytes)vector_odds((word)a, (word)b);
    return size == 4 ? (bytes)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b) : vzip2q_u8(a, b);
}

GF2N_INLINE uint64_t bytes_top_bits(bytes a) {
    const bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const bytes bits = (bytes)(a >= 128) & weights;
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

GF2N_INLINE bytes bytes_min(bytes a, bytes b) {
    return vminq_u8(a, b);
}

#endif
