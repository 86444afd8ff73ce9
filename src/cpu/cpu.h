/* Which CPU features the library may use. */
#ifndef GF2N_CPU_CPU_H
#define GF2N_CPU_CPU_H

#include <stdbool.h>
#include <stdint.h>

enum {
    GF2N_CPU_SSSE3 = 1 << 0,
    GF2N_CPU_PCLMUL = 1 << 1,
    GF2N_CPU_AVX2 = 1 << 2,
    GF2N_CPU_AVX512 = 1 << 3, /* F, BW, DQ and VL */
    GF2N_CPU_GFNI = 1 << 4,
    GF2N_CPU_VPCLMUL = 1 << 5,
    GF2N_CPU_NEON = 1 << 6,
    GF2N_CPU_PMULL = 1 << 7,
    GF2N_CPU_VBMI = 1 << 8 /* has no public name: it goes with avx512 */
};

/* What the hardware and the system offer, less what GF2N_DISABLE turns off. */
unsigned gf2n_cpu(void);

static inline bool cpu_has(unsigned features) {
    return (gf2n_cpu() & features) == features;
}

/* The bytes of the largest cache that one core can use, or 0 if that is unknown. */
uint64_t gf2n_cpu_cache_size(void);

/* The steps of those, kept apart so that tests can play CPUs that are not at hand. */

unsigned gf2n_cpu_detect_x86(void);
unsigned gf2n_cpu_detect_aarch64(void);

typedef struct gf2n_x86_registers {
    uint32_t leaf1_ecx, leaf7_ebx, leaf7_ecx; /* from CPUID */
    uint32_t xcr0;
} gf2n_x86_registers;

unsigned gf2n_cpu_decode_x86(gf2n_x86_registers registers);

/* From CPUID's account of one cache, in leaf 4 or 0x8000001D. */
uint64_t gf2n_cpu_decode_x86_cache(uint32_t ebx, uint32_t ecx);

/* Drops the features that disable names, then any that lack what they build on. */
unsigned gf2n_cpu_restrict(unsigned features, const char *disable);

#endif
