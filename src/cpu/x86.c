/* What an x86-64 CPU and its system offer. */
#include "cpu/cpu.h"

/* Bits of ECX in CPUID's leaf 1, and of EBX and ECX in its leaf 7. */
enum { SSE3 = 0, PCLMUL = 1, SSSE3 = 9, FMA = 12, SSE4_1 = 19, SSE4_2 = 20, POPCNT = 23 };
enum { OSXSAVE = 27, AVX = 28, F16C = 29 };
enum { AVX2 = 5, AVX512F = 16, AVX512DQ = 17, AVX512BW = 30, AVX512VL = 31 };
enum { VBMI = 1, GFNI = 8, VPCLMUL = 10 };

#define BIT(n) (UINT32_C(1) << (n))

static bool has_all(uint32_t reg, uint32_t bits) {
    return (reg & bits) == bits;
}

static unsigned if_all(uint32_t reg, uint32_t bits, unsigned feature) {
    return has_all(reg, bits) ? feature : 0;
}

/* A feature stands for all that a compiler may emit under its flags: what they imply, and for
 * AVX-512 also DQ, which GCC 12 uses unasked. It counts only if the system also saves its
 * registers, which XCR0 tells. */
unsigned gf2n_cpu_decode_x86(gf2n_x86_registers r) {
    const uint32_t ymm_state = 0x06;
    const uint32_t zmm_state = 0xE6;

    unsigned features = if_all(r.leaf1_ecx, BIT(SSE3) | BIT(SSSE3), GF2N_CPU_SSSE3) |
                        if_all(r.leaf1_ecx, BIT(PCLMUL), GF2N_CPU_PCLMUL);
    if (!has_all(r.leaf1_ecx, BIT(SSE4_1) | BIT(SSE4_2) | BIT(POPCNT) | BIT(OSXSAVE) | BIT(AVX)) ||
        !has_all(r.xcr0, ymm_state))
        return features;
    features |= if_all(r.leaf7_ebx, BIT(AVX2), GF2N_CPU_AVX2) |
                if_all(r.leaf7_ecx, BIT(GFNI), GF2N_CPU_GFNI) |
                if_all(r.leaf7_ecx, BIT(VPCLMUL), GF2N_CPU_VPCLMUL);
    if (!has_all(r.leaf7_ebx, BIT(AVX512F) | BIT(AVX512DQ) | BIT(AVX512BW) | BIT(AVX512VL)) ||
        !has_all(r.leaf1_ecx, BIT(FMA) | BIT(F16C)) || !has_all(r.xcr0, zmm_state))
        return features;
    return features | GF2N_CPU_AVX512 | if_all(r.leaf7_ecx, BIT(VBMI), GF2N_CPU_VBMI);
}

/* Every count is given less one. */
uint64_t gf2n_cpu_decode_x86_cache(uint32_t ebx, uint32_t ecx) {
    const uint64_t ways = (ebx >> 22) + 1;
    const uint64_t partitions = (ebx >> 12 & 0x3FF) + 1;
    const uint64_t line_size = (ebx & 0xFFF) + 1;
    return ways * partitions * line_size * ((uint64_t)ecx + 1);
}

#ifndef GF2N_TARGET_X86_64

uint64_t gf2n_cpu_cache_size(void) {
    return 0;
}

#else
#include <cpuid.h>
#include <stdatomic.h>

/* Intel lists its caches in leaf 4 and AMD in leaf 0x8000001D, until one of type 0. */
static uint64_t largest_cache(void) {
    uint32_t r[4] = {0};
    uint64_t largest = 0;
    for (uint32_t is_amd = 0; is_amd < 2; is_amd++) {
        for (uint32_t i = 0; i < 8; i++) {
            if (!__get_cpuid_count(is_amd ? 0x8000001D : 4, i, &r[0], &r[1], &r[2], &r[3]) ||
                (r[0] & 31) == 0)
                break;
            const uint64_t size = gf2n_cpu_decode_x86_cache(r[1], r[2]);
            largest = size > largest ? size : largest;
        }
    }
    return largest;
}

uint64_t gf2n_cpu_cache_size(void) {
    static _Atomic uint64_t size_plus_one;
    uint64_t known = atomic_load_explicit(&size_plus_one, memory_order_relaxed);
    if (known == 0) {
        known = largest_cache() + 1;
        atomic_store_explicit(&size_plus_one, known, memory_order_relaxed);
    }
    return known - 1;
}

unsigned gf2n_cpu_detect_x86(void) {
    gf2n_x86_registers r = {0};
    uint32_t unused[3];
    __get_cpuid(1, &unused[0], &unused[1], &r.leaf1_ecx, &unused[2]);
    __get_cpuid_count(7, 0, &unused[0], &r.leaf7_ebx, &r.leaf7_ecx, &unused[2]);
    if (has_all(r.leaf1_ecx, BIT(OSXSAVE)))
        __asm__ volatile("xgetbv" : "=a"(r.xcr0) : "c"(0) : "edx");
    unsigned features = gf2n_cpu_decode_x86(r);
#ifdef GF2N_EMULATE_X86
    if (features & GF2N_CPU_PCLMUL)
        features |=
            GF2N_CPU_AVX2 | GF2N_CPU_AVX512 | GF2N_CPU_VBMI | GF2N_CPU_GFNI | GF2N_CPU_VPCLMUL;
#endif
    return features;
}
#endif
