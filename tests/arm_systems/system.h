/* The calls by which systems tell of an AArch64 CPU, as their manuals declare them. This stands in
 * for each header of theirs that src/cpu/aarch64.c includes. */
#ifndef GF2N_TESTS_ARM_SYSTEMS_SYSTEM_H
#define GF2N_TESTS_ARM_SYSTEMS_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

enum { AT_HWCAP = 25, HWCAP_AES = 0x08, HWCAP_PMULL = 0x10 };
int elf_aux_info(int aux, void *buffer, int size); /* FreeBSD */

enum { CTL_MACHDEP = 7, CPU_ID_AA64ISAR0 = 2 };
int sysctl(const int *name, unsigned length, void *old, size_t *size, void *set, size_t set_size);

struct aarch64_sysctl_cpu_id { /* NetBSD */
    uint64_t earlier[5], ac_aa64isar0;
};
int sysctlbyname(const char *name, void *old, size_t *size, const void *set, size_t set_size);

enum { PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE = 30 };
int IsProcessorFeaturePresent(unsigned long feature);

#endif
