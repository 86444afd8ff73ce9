/* Asks the hardware and the system what they offer. */
#include "cpu/cpu.h"

enum { OSXSAVE_BIT = 27 };

static unsigned if_set(uint32_t reg, unsigned bit, unsigned feature) {
    return reg >> bit & 1 ? feature : 0;
}

/* An instruction set counts only if the system also saves its registers, which XCR0 tells. */
unsigned gf2n_cpu_decode_x86(gf2n_x86_registers r) {
    const uint32_t ymm_state = 0x06;
    const uint32_t zmm_state = 0xE6;
    const uint32_t avx_and_osxsave = 1U << 28 | 1U << OSXSAVE_BIT;
    const uint32_t avx512_f_bw_vl = 1U << 16 | 1U << 30 | 1U << 31;

    unsigned features =
        if_set(r.leaf1_ecx, 9, GF2N_CPU_SSSE3) | if_set(r.leaf1_ecx, 1, GF2N_CPU_PCLMUL);
    if ((r.leaf1_ecx & avx_and_osxsave) != avx_and_osxsave || (r.xcr0 & ymm_state) != ymm_state)
        return features;
    features |= if_set(r.leaf7_ebx, 5, GF2N_CPU_AVX2) | if_set(r.leaf7_ecx, 8, GF2N_CPU_GFNI) |
                if_set(r.leaf7_ecx, 10, GF2N_CPU_VPCLMUL);
    if ((r.leaf7_ebx & avx512_f_bw_vl) != avx512_f_bw_vl || (r.xcr0 & zmm_state) != zmm_state)
        return features;
    return features | GF2N_CPU_AVX512 | if_set(r.leaf7_ecx, 1, GF2N_CPU_VBMI);
}

#if defined(GF2N_TARGET_X86_64)
#include <cpuid.h>

static unsigned offered_features(void) {
    gf2n_x86_registers r = {0};
    uint32_t unused[3];
    __get_cpuid(1, &unused[0], &unused[1], &r.leaf1_ecx, &unused[2]);
    __get_cpuid_count(7, 0, &unused[0], &r.leaf7_ebx, &r.leaf7_ecx, &unused[2]);
    if (r.leaf1_ecx >> OSXSAVE_BIT & 1)
        __asm__ volatile("xgetbv" : "=a"(r.xcr0) : "c"(0) : "edx");
    unsigned features = gf2n_cpu_decode_x86(r);
#ifdef GF2N_EMULATE_X86
    if (features & GF2N_CPU_PCLMUL)
        features |=
            GF2N_CPU_AVX2 | GF2N_CPU_AVX512 | GF2N_CPU_VBMI | GF2N_CPU_GFNI | GF2N_CPU_VPCLMUL;
#endif
    return features;
}

#elif defined(GF2N_TARGET_AARCH64) && defined(__linux__)
#include <sys/auxv.h>

static unsigned offered_features(void) {
    const uint32_t hwcap = (uint32_t)getauxval(AT_HWCAP);
    return if_set(hwcap, 1, GF2N_CPU_NEON) | if_set(hwcap, 4, GF2N_CPU_PMULL);
}

#elif defined(GF2N_TARGET_AARCH64) && defined(__APPLE__)

static unsigned offered_features(void) {
    return GF2N_CPU_NEON | GF2N_CPU_PMULL; /* every 64-bit Apple CPU has both */
}

#else

static unsigned offered_features(void) {
    return 0;
}

#endif

unsigned gf2n_cpu_detect(void) {
    return offered_features() & ~(unsigned)GF2N_LEFT_OUT; /* this build has no code for those */
}
