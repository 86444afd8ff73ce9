/* AVX2, AVX-512, GFNI and VPCLMULQDQ by SIMDe, so that their kernels run on any x86-64 CPU with
 * PCLMULQDQ. This proves their results, and says nothing of their speed. */
#ifndef GF2N_TESTS_EMULATION_INTRINSICS_H
#define GF2N_TESTS_EMULATION_INTRINSICS_H

#include <immintrin.h>
#include <string.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_INLINE
#include <simde/x86/avx512.h>
#include <simde/x86/clmul.h>
#include <simde/x86/gfni.h>

/* What some releases of SIMDe lack. A masked access must touch no byte outside its mask. */

static inline simde__m512i emulated_masked_load(uint64_t mask, const uint8_t *p) {
    uint8_t lanes[64];
    for (unsigned i = 0; i < 64; i++)
        lanes[i] = mask >> i & 1 ? p[i] : 0;
    return simde_mm512_loadu_si512(lanes);
}

static inline void emulated_masked_store(uint8_t *p, uint64_t mask, simde__m512i a) {
    uint8_t lanes[64];
    memcpy(lanes, &a, sizeof lanes);
    for (unsigned i = 0; i < 64; i++)
        if (mask >> i & 1)
            p[i] = lanes[i];
}

static inline simde__m512i emulated_widen(const void *a, size_t size) {
    uint64_t lanes[8] = {0};
    for (size_t i = 0; i < 8; i++)
        memcpy(&lanes[i], (const uint8_t *)a + i * size, size);
    return simde_mm512_loadu_si512(lanes);
}

/* SIMDe inverts bytes by a look-up, which a check of constant time would blame on the kernel. This
 * raises them to the power 254. */
#define DEFINE_AFFINE_INVERSE(bits)                                                                \
    static inline simde__m##bits##i emulated_affine_inverse_##bits(simde__m##bits##i a,            \
                                                                   simde__m##bits##i matrix) {     \
        simde__m##bits##i power = a = simde_mm##bits##_gf2p8mul_epi8(a, a);                        \
        for (int i = 0; i < 6; i++) {                                                              \
            a = simde_mm##bits##_gf2p8mul_epi8(a, a);                                              \
            power = simde_mm##bits##_gf2p8mul_epi8(power, a);                                      \
        }                                                                                          \
        return simde_mm##bits##_gf2p8affine_epi64_epi8(power, matrix, 0);                          \
    }

DEFINE_AFFINE_INVERSE(256)
DEFINE_AFFINE_INVERSE(512)

#undef _mm256_gf2p8affineinv_epi64_epi8
#undef _mm512_gf2p8affineinv_epi64_epi8
#undef _mm256_stream_si256
#undef _mm512_stream_si512
#undef _mm512_maskz_loadu_epi8
#undef _mm512_mask_storeu_epi8
#undef _mm512_cvtepu8_epi64
#undef _mm512_cvtepu16_epi64
#undef _mm512_cvtepu32_epi64
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): Intel's names */
#define _mm256_gf2p8affineinv_epi64_epi8(a, matrix, constant)                                      \
    (emulated_affine_inverse_256(a, matrix) ^ simde_mm256_set1_epi8(constant))
#define _mm512_gf2p8affineinv_epi64_epi8(a, matrix, constant)                                      \
    (emulated_affine_inverse_512(a, matrix) ^ simde_mm512_set1_epi8(constant))
#define _mm256_stream_si256 simde_mm256_store_si256
#define _mm512_stream_si512 simde_mm512_store_si512
#define _mm512_maskz_loadu_epi8 emulated_masked_load
#define _mm512_mask_storeu_epi8 emulated_masked_store
#define _mm512_cvtepu8_epi64(a) emulated_widen((simde__m128i[]){a}, 1)
#define _mm512_cvtepu16_epi64(a) emulated_widen((simde__m128i[]){a}, 2)
#define _mm512_cvtepu32_epi64(a) emulated_widen((simde__m256i[]){a}, 4)
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#endif
