/* Feature detection, on CPUs that are described rather than at hand. */
#include "cpu/cpu.h"
#include "unit/unit.h"

enum {
    SSE = GF2N_CPU_SSSE3 | GF2N_CPU_PCLMUL,
    HASWELL = SSE | GF2N_CPU_AVX2,
    SKYLAKE_SP = HASWELL | GF2N_CPU_AVX512,
    ALDER_LAKE = HASWELL | GF2N_CPU_GFNI | GF2N_CPU_VPCLMUL,
    ICE_LAKE = ALDER_LAKE | GF2N_CPU_AVX512 | GF2N_CPU_VBMI,
    ARM = GF2N_CPU_NEON | GF2N_CPU_PMULL
};

static const struct {
    const char *what;
    gf2n_x86_registers registers;
    unsigned features;
} cpus[] = {
    {"SSE3 alone", {0x00000001, 0, 0, 0}, 0},
    {"SSSE3 without PCLMUL", {0x00000201, 0, 0, 0}, GF2N_CPU_SSSE3},
    {"AVX without AVX2", {0x38981203, 0, 0, 0x07}, SSE},
    {"AVX2", {0x38981203, 0x20, 0, 0x07}, HASWELL},
    {"AVX-512 without GFNI", {0x38981203, 0xC0030020, 0, 0xE7}, SKYLAKE_SP},
    {"AVX-512 without BW and VL", {0x38981203, 0x00030020, 0, 0xE7}, HASWELL},
    {"AVX-512 without DQ", {0x38981203, 0xC0010020, 0x502, 0xE7}, ALDER_LAKE},
    {"AVX-512 without FMA", {0x38980203, 0xC0030020, 0x502, 0xE7}, ALDER_LAKE},
    {"AVX2 without SSE4.1", {0x38901203, 0x20, 0, 0x07}, SSE},
    {"AVX2 without POPCNT", {0x38181203, 0x20, 0, 0x07}, SSE},
    {"SSSE3 without SSE3", {0x00000202, 0, 0, 0}, 0},
    {"GFNI without AVX-512", {0x38981203, 0x20, 0x500, 0x07}, ALDER_LAKE},
    {"GFNI without AVX", {0x08980203, 0, 0x100, 0x03}, SSE},
    {"everything", {0x38981203, 0xC0030020, 0x502, 0xE7}, ICE_LAKE},
    {"ZMM state not enabled", {0x38981203, 0xC0030020, 0x502, 0x07}, ALDER_LAKE},
    {"YMM state not enabled", {0x38981203, 0xC0030020, 0x502, 0x03}, SSE},
    {"XSAVE not enabled", {0x30981203, 0xC0030020, 0x502, 0xE7}, SSE},
    {"AVX2 hidden by a hypervisor", {0x38981203, 0xC0030000, 0x502, 0xE7}, SSE},
};

START_TEST(only_what_cpu_and_system_both_support) {
    const unsigned found = gf2n_cpu_restrict(gf2n_cpu_decode_x86(cpus[_i].registers), NULL);
    EXPECT(found == cpus[_i].features, "%s: %#x", cpus[_i].what, found);
}
END_TEST

static const struct {
    const char *disable;
    unsigned before, after;
} settings[] = {
    {"", ICE_LAKE, ICE_LAKE},
    {"all", ICE_LAKE | ARM, 0},
    {"gfni,all", ICE_LAKE, 0},
    {"ssse3", ICE_LAKE, 0},
    {"avx2", ICE_LAKE, SSE},
    {"avx512", ICE_LAKE, ALDER_LAKE},
    {"pclmul", ICE_LAKE, ICE_LAKE & ~(GF2N_CPU_PCLMUL | GF2N_CPU_VPCLMUL)},
    {"vpclmul", ICE_LAKE, ICE_LAKE & ~GF2N_CPU_VPCLMUL},
    {" AVX512 ,, Gfni,vpclmul,", ICE_LAKE, HASWELL},
    {"avx,avx5120,alll,sse,neon", ICE_LAKE, ICE_LAKE},
    {"neon", ARM, 0},
    {"pmull", ARM, GF2N_CPU_NEON},
};

START_TEST(disabling_takes_the_dependants_along) {
    const unsigned left = gf2n_cpu_restrict(settings[_i].before, settings[_i].disable);
    EXPECT(left == settings[_i].after, "'%s' left %#x", settings[_i].disable, left);
}
END_TEST

START_TEST(the_size_of_a_cache) {
    EXPECT(gf2n_cpu_decode_x86_cache(15 << 22 | 63, 32767) == 32 << 20, "16 ways of 32768 sets");
    EXPECT(gf2n_cpu_decode_x86_cache(11 << 22 | 1 << 12 | 63, 63) == 96 << 10, "two partitions");
}
END_TEST

void add_cpu_tests(TCase *tcase) {
    tcase_add_test(tcase, the_size_of_a_cache);
    tcase_add_loop_test(tcase, only_what_cpu_and_system_both_support, 0, COUNT(cpus));
    tcase_add_loop_test(tcase, disabling_takes_the_dependants_along, 0, COUNT(settings));
}
