/* What an AArch64 CPU offers. NEON is a part of every system's ABI. PMULL is optional, and only the
 * system may read the register that tells of it, so each has its own way to ask. */
#include "cpu/cpu.h"

#if defined(__OpenBSD__) || defined(__NetBSD__)
#include <stddef.h>
#include <sys/types.h>

#include <sys/sysctl.h>

/* Bits 4 to 7 of ID_AA64ISAR0_EL1 are 1 for AES alone, and 2 with PMULL. */
static bool lists_pmull(uint64_t isar0) {
    return (isar0 >> 4 & 15) >= 2;
}
#endif

#if defined(__linux__)
#include <sys/auxv.h>

static bool has_pmull(void) {
    return getauxval(AT_HWCAP) >> 4 & 1;
}

#elif defined(__FreeBSD__)
#include <sys/auxv.h>

static bool has_pmull(void) {
    unsigned long hwcap = 0;
    return elf_aux_info(AT_HWCAP, &hwcap, sizeof hwcap) == 0 && (hwcap & HWCAP_PMULL) != 0;
}

#elif defined(__OpenBSD__)
#include <machine/cpu.h>

static bool has_pmull(void) {
    const int name[] = {CTL_MACHDEP, CPU_ID_AA64ISAR0};
    uint64_t isar0 = 0;
    size_t size = sizeof isar0;
    return sysctl(name, 2, &isar0, &size, NULL, 0) == 0 && lists_pmull(isar0);
}

#elif defined(__NetBSD__)
#include <aarch64/armreg.h>

static bool has_pmull(void) {
    struct aarch64_sysctl_cpu_id id[4] = {0}; /* a later kernel may have a longer one */
    size_t size = sizeof id;
    return sysctlbyname("machdep.cpu0.cpu_id", id, &size, NULL, 0) == 0 &&
           lists_pmull(id->ac_aa64isar0);
}

#elif defined(_WIN32)
#include <windows.h>

static bool has_pmull(void) {
    return IsProcessorFeaturePresent(PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE) != 0;
}

#else

/* Every 64-bit Apple CPU has it. Elsewhere the compiler's flags may vouch for it. */
static bool has_pmull(void) {
#if defined(__APPLE__) || defined(__ARM_FEATURE_AES)
    return true;
#else
    return false;
#endif
}

#endif

unsigned gf2n_cpu_detect_aarch64(void) {
    return GF2N_CPU_NEON | (has_pmull() ? GF2N_CPU_PMULL : 0U);
}
