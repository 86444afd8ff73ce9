// The part of <gf2n/inline.h> that is the same for every manifest.
#pragma once

namespace gen {

inline const char *const inline_opening = R"(
/* Arithmetic in binary fields that the compiler can inline, from libgf2n. This file needs no other
 * and no library, so copy it into any C99 or C++ project. It may also be included beside gf2n.h,
 * whose types and results it shares.
 *
 * For each field below, with gf2n64 as the example:
 *
 *   gf2n64_t gf2n64_add_inline(gf2n64_t a, gf2n64_t b)
 *   gf2n64_t gf2n64_mul_inline(gf2n64_t a, gf2n64_t b)
 *   gf2n64_t gf2n64_sqr_inline(gf2n64_t a)
 *   gf2n64_t gf2n64_load_inline(const void *packed)       little-endian, at any alignment
 *   void gf2n64_store_inline(void *packed, gf2n64_t a)
 *
 * Bit i of an element is the coefficient of x^i. Of two words, the low one comes first.
 *
 * Your compiler's flags choose the code, and nothing checks the CPU at run time. The macro
 * GF2N_INLINE_CODE_PATH names the choice:
 *
 *   "pclmul"      x86-64, with -mpclmul or a -march that has it
 *   "pmull"       little-endian AArch64, with -march=armv8-a+crypto or the like
 *   "portable"    anything else, or if you define GF2N_INLINE_PORTABLE. It is many times slower.
 *
 * No branch and no address in this source depends on an element. Whether that holds of the machine
 * code rests on your compiler, which sees these functions together with their callers. The portable
 * code also needs integer multiplication to take constant time.
 *
 * Names that start with gf2n_inline_, and the other GF2N_INLINE_ macros, are private.
 */
#ifndef GF2N_INLINE_H
#define GF2N_INLINE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define GF2N_INLINE_FUNCTION static inline __attribute__((always_inline, unused))
#else
#define GF2N_INLINE_FUNCTION static inline
#endif

#ifdef __cplusplus
#define GF2N_INLINE_CAST(type, value) static_cast<type>(value)
#else
#define GF2N_INLINE_CAST(type, value) ((type)(value))
#endif

/* A pair is a polynomial of two words. Each instruction set has the same few operations on it. */

#if !defined(GF2N_INLINE_PORTABLE) && defined(__x86_64__) && defined(__PCLMUL__)

#include <wmmintrin.h>

#define GF2N_INLINE_CODE_PATH "pclmul"
#define GF2N_INLINE_HAS_MULTIPLIER 1

typedef __m128i gf2n_inline_pair;

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_join(uint64_t low, uint64_t high) {
    return _mm_set_epi64x(GF2N_INLINE_CAST(int64_t, high), GF2N_INLINE_CAST(int64_t, low));
}

GF2N_INLINE_FUNCTION uint64_t gf2n_inline_low(gf2n_inline_pair a) {
    return GF2N_INLINE_CAST(uint64_t, _mm_cvtsi128_si64(a));
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_xor(gf2n_inline_pair a, gf2n_inline_pair b) {
    return _mm_xor_si128(a, b);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_swapped(gf2n_inline_pair a) {
    return _mm_shuffle_epi32(a, 0x4E);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_raised(gf2n_inline_pair a) {
    return _mm_slli_si128(a, 8);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_each_down(gf2n_inline_pair a, int bits) {
    return _mm_srli_epi64(a, bits);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_mul_lows(gf2n_inline_pair a, gf2n_inline_pair b) {
    return _mm_clmulepi64_si128(a, b, 0x00);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_mul_highs(gf2n_inline_pair a, gf2n_inline_pair b) {
    return _mm_clmulepi64_si128(a, b, 0x11);
}

#elif !defined(GF2N_INLINE_PORTABLE) && defined(__AARCH64EL__) && \
    (defined(__ARM_FEATURE_CRYPTO) || (defined(__ARM_FEATURE_AES) && defined(__clang__)))

#include <arm_neon.h>

#define GF2N_INLINE_CODE_PATH "pmull"
#define GF2N_INLINE_HAS_MULTIPLIER 1

typedef uint64x2_t gf2n_inline_pair;

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_join(uint64_t low, uint64_t high) {
    return vcombine_u64(vcreate_u64(low), vcreate_u64(high));
}

GF2N_INLINE_FUNCTION uint64_t gf2n_inline_low(gf2n_inline_pair a) {
    return vgetq_lane_u64(a, 0);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_xor(gf2n_inline_pair a, gf2n_inline_pair b) {
    return veorq_u64(a, b);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_swapped(gf2n_inline_pair a) {
    return vextq_u64(a, a, 1);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_raised(gf2n_inline_pair a) {
    return vextq_u64(vdupq_n_u64(0), a, 1);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_each_down(gf2n_inline_pair a, int bits) {
    return vshlq_u64(a, vdupq_n_s64(-bits));
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_mul_lows(gf2n_inline_pair a, gf2n_inline_pair b) {
    return vreinterpretq_u64_p128(vmull_p64(vgetq_lane_p64(vreinterpretq_p64_u64(a), 0),
                                            vgetq_lane_p64(vreinterpretq_p64_u64(b), 0)));
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_mul_highs(gf2n_inline_pair a, gf2n_inline_pair b) {
    return vreinterpretq_u64_p128(vmull_high_p64(vreinterpretq_p64_u64(a), vreinterpretq_p64_u64(b)));
}

#else

#define GF2N_INLINE_CODE_PATH "portable"
#define GF2N_INLINE_HAS_MULTIPLIER 0

typedef struct {
    uint64_t low, high;
} gf2n_inline_pair;

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_join(uint64_t low, uint64_t high) {
    const gf2n_inline_pair r = {low, high};
    return r;
}

GF2N_INLINE_FUNCTION uint64_t gf2n_inline_low(gf2n_inline_pair a) {
    return a.low;
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_xor(gf2n_inline_pair a, gf2n_inline_pair b) {
    return gf2n_inline_join(a.low ^ b.low, a.high ^ b.high);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_swapped(gf2n_inline_pair a) {
    return gf2n_inline_join(a.high, a.low);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_raised(gf2n_inline_pair a) {
    return gf2n_inline_join(0, a.low);
}

/* Of the low 32 bits of each. With every fourth bit of each operand kept, a column of their integer
 * product has at most 8 terms. Its sum fits below the next, and its lowest bit is the result. */
GF2N_INLINE_FUNCTION uint64_t gf2n_inline_mul_halves(uint64_t a, uint64_t b) {
    const uint64_t a0 = a & 0x11111111U, b0 = b & 0x11111111U;
    const uint64_t a1 = a & 0x22222222U, b1 = b & 0x22222222U;
    const uint64_t a2 = a & 0x44444444U, b2 = b & 0x44444444U;
    const uint64_t a3 = a & 0x88888888U, b3 = b & 0x88888888U;
    return ((a0 * b0 ^ a1 * b3 ^ a2 * b2 ^ a3 * b1) & UINT64_C(0x1111111111111111)) |
           ((a0 * b1 ^ a1 * b0 ^ a2 * b3 ^ a3 * b2) & UINT64_C(0x2222222222222222)) |
           ((a0 * b2 ^ a1 * b1 ^ a2 * b0 ^ a3 * b3) & UINT64_C(0x4444444444444444)) |
           ((a0 * b3 ^ a1 * b2 ^ a2 * b1 ^ a3 * b0) & UINT64_C(0x8888888888888888));
}

/* Karatsuba on halves. It is long, so the compiler decides whether to inline it. */
static inline gf2n_inline_pair gf2n_inline_mul_words(uint64_t a, uint64_t b) {
    const uint64_t low = gf2n_inline_mul_halves(a, b);
    const uint64_t high = gf2n_inline_mul_halves(a >> 32, b >> 32);
    const uint64_t middle = gf2n_inline_mul_halves(a ^ a >> 32, b ^ b >> 32) ^ low ^ high;
    return gf2n_inline_join(low ^ middle << 32, high ^ middle >> 32);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_mul_lows(gf2n_inline_pair a, gf2n_inline_pair b) {
    return gf2n_inline_mul_words(a.low, b.low);
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_mul_highs(gf2n_inline_pair a, gf2n_inline_pair b) {
    return gf2n_inline_mul_words(a.high, b.high);
}

/* Moves bit i, of the low 32, to bit 2i. */
GF2N_INLINE_FUNCTION uint64_t gf2n_inline_spread(uint64_t a) {
    a &= 0xFFFFFFFFU;
    a = (a | a << 16) & UINT64_C(0x0000FFFF0000FFFF);
    a = (a | a << 8) & UINT64_C(0x00FF00FF00FF00FF);
    a = (a | a << 4) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    a = (a | a << 2) & UINT64_C(0x3333333333333333);
    return (a | a << 1) & UINT64_C(0x5555555555555555);
}

#endif

/* Of operands that fit in `bits` bits. */
GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_product(uint64_t a, uint64_t b, unsigned bits) {
#if GF2N_INLINE_HAS_MULTIPLIER
    (void)bits;
#else
    if (bits <= 32)
        return gf2n_inline_join(gf2n_inline_mul_halves(a, b), 0);
#endif
    return gf2n_inline_mul_lows(gf2n_inline_join(a, 0), gf2n_inline_join(b, 0));
}

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_square(uint64_t a) {
#if GF2N_INLINE_HAS_MULTIPLIER
    return gf2n_inline_product(a, a, 64);
#else
    return gf2n_inline_join(gf2n_inline_spread(a), gf2n_inline_spread(a >> 32));
#endif
}

/* a's high word times a constant. */
GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_high_times(gf2n_inline_pair a, uint64_t c) {
    return gf2n_inline_mul_highs(a, gf2n_inline_join(0, c));
}

/* Between a pair and two words in memory. Compilers make one move of the whole. */

GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_from_words(const uint64_t *words) {
    return gf2n_inline_join(words[0], words[1]);
}

GF2N_INLINE_FUNCTION void gf2n_inline_to_words(uint64_t *words, gf2n_inline_pair a) {
    words[0] = gf2n_inline_low(a);
    words[1] = gf2n_inline_low(gf2n_inline_swapped(a));
}

/* Between a word and the `size` little-endian bytes at an offset. */

#if defined(__GNUC__) && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

GF2N_INLINE_FUNCTION uint64_t gf2n_inline_load(const void *packed, size_t at, size_t size) {
    uint64_t word = 0;
    __builtin_memcpy(&word, GF2N_INLINE_CAST(const uint8_t *, packed) + at, size);
    return word;
}

GF2N_INLINE_FUNCTION void gf2n_inline_store(void *packed, size_t at, size_t size, uint64_t word) {
    __builtin_memcpy(GF2N_INLINE_CAST(uint8_t *, packed) + at, &word, size);
}

#else

GF2N_INLINE_FUNCTION uint64_t gf2n_inline_load(const void *packed, size_t at, size_t size) {
    uint64_t word = 0;
    for (size_t i = size; i-- > 0;)
        word = word << 8 | GF2N_INLINE_CAST(const uint8_t *, packed)[at + i];
    return word;
}

GF2N_INLINE_FUNCTION void gf2n_inline_store(void *packed, size_t at, size_t size, uint64_t word) {
    for (size_t i = 0; i < size; i++)
        GF2N_INLINE_CAST(uint8_t *, packed)[at + i] = GF2N_INLINE_CAST(uint8_t, word >> 8 * i);
}

#endif
)";

} // namespace gen
