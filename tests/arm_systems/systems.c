/* Detection on the BSDs and Windows, against stand-ins for their calls. */
#include "arm_systems/system.h"
#include "cpu/cpu.h"
#include "support/test.h"

unsigned detect_on_freebsd(void), detect_on_openbsd(void), detect_on_netbsd(void),
    detect_on_windows(void);

/* The first three are the AES field of ID_AA64ISAR0_EL1. */
static enum { NO_AES, AES_ALONE, AES_AND_PMULL, CALL_FAILS } played;

static uint64_t isar0(void) {
    return ~UINT64_C(0xF0) | (uint64_t)played << 4;
}

static int answer(void *to, size_t room, const void *value, size_t size) {
    if (played == CALL_FAILS || room < size)
        return -1;
    memcpy(to, value, size);
    return 0;
}

int elf_aux_info(int aux, void *buffer, int size) {
    const unsigned long hwcap =
        (played >= AES_ALONE ? HWCAP_AES : 0U) | (played == AES_AND_PMULL ? HWCAP_PMULL : 0U);
    return aux == AT_HWCAP ? answer(buffer, (size_t)size, &hwcap, sizeof hwcap) : -1;
}

/* NOLINTBEGIN(readability-non-const-parameter): the systems' own signatures */
int sysctl(const int *name, unsigned length, void *old, size_t *size, void *set, size_t set_size) {
    EXPECT(length == 2 && name[0] == CTL_MACHDEP && name[1] == CPU_ID_AA64ISAR0, "another name");
    EXPECT(set == NULL && set_size == 0, "it sets a value");
    return answer(old, *size, &(uint64_t){isar0()}, sizeof(uint64_t));
}

int sysctlbyname(const char *name, void *old, size_t *size, const void *set, size_t set_size) {
    const struct aarch64_sysctl_cpu_id of_a_later_kernel[2] = {{.ac_aa64isar0 = isar0()}};
    EXPECT(strcmp(name, "machdep.cpu0.cpu_id") == 0, "another name");
    EXPECT(set == NULL && set_size == 0, "it sets a value");
    return answer(old, *size, of_a_later_kernel, sizeof of_a_later_kernel);
}
/* NOLINTEND(readability-non-const-parameter) */

int IsProcessorFeaturePresent(unsigned long feature) {
    return feature == PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE && played == AES_AND_PMULL;
}

static unsigned (*const systems[])(void) = {detect_on_freebsd, detect_on_openbsd, detect_on_netbsd,
                                            detect_on_windows};

START_TEST(neon_always_and_pmull_if_the_system_says_so) {
    for (played = NO_AES; played <= CALL_FAILS; played++) {
        const unsigned found = systems[_i]();
        EXPECT(found == (GF2N_CPU_NEON | (played == AES_AND_PMULL ? GF2N_CPU_PMULL : 0U)),
               "%#x in case %d", found, (int)played);
    }
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "arm-systems"), neon_always_and_pmull_if_the_system_says_so,
                        0, COUNT(systems));
}
