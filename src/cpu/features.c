/* Features by name: GF2N_DISABLE and gf2n_cpu_features. */
#include <gf2n/core.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#if defined(__linux__)
#include <sys/auxv.h>
#elif defined(__unix__) || defined(__APPLE__)
#include <unistd.h>
#endif

#include "base/compiler.h"
#include "base/once.h"
#include "cpu/cpu.h"

/* Each feature comes after those that it builds on. */
static const struct {
    const char *name;
    unsigned feature, builds_on;
} known[] = {
    {"ssse3", GF2N_CPU_SSSE3, 0},
    {"pclmul", GF2N_CPU_PCLMUL, GF2N_CPU_SSSE3},
    {"avx2", GF2N_CPU_AVX2, GF2N_CPU_SSSE3},
    {"avx512", GF2N_CPU_AVX512, GF2N_CPU_AVX2},
    {"gfni", GF2N_CPU_GFNI, GF2N_CPU_AVX2},
    {"vpclmul", GF2N_CPU_VPCLMUL, GF2N_CPU_AVX2 | GF2N_CPU_PCLMUL},
    {"neon", GF2N_CPU_NEON, 0},
    {"pmull", GF2N_CPU_PMULL, GF2N_CPU_NEON},
    {NULL, GF2N_CPU_VBMI, GF2N_CPU_AVX512},
};

/* Ignores case, and unlike strncasecmp also the locale. */
static bool is_name(const char *item, size_t length, const char *name) {
    for (size_t i = 0; i < length; i++)
        if ((item[i] >= 'A' && item[i] <= 'Z' ? item[i] - 'A' + 'a' : item[i]) != name[i])
            return false;
    return name[length] == '\0';
}

static bool is_listed(const char *list, const char *name) {
    while (list != NULL && name != NULL && *list != '\0') {
        const size_t length = strcspn(list, ", \t\r\n");
        if (is_name(list, length, name))
            return true;
        list += GF2N_MAX(length, 1);
    }
    return false;
}

unsigned gf2n_cpu_restrict(unsigned features, const char *disable) {
    if (is_listed(disable, "all"))
        return 0;
    for (size_t i = 0; i < GF2N_COUNT(known); i++)
        if (is_listed(disable, known[i].name) || (known[i].builds_on & ~features) != 0)
            features &= ~known[i].feature;
    return features;
}

static bool is_privileged(void) {
#if defined(__linux__)
    return getauxval(AT_SECURE) != 0;
#elif defined(__unix__) || defined(__APPLE__)
    return getuid() != geteuid() || getgid() != getegid();
#else
    return false;
#endif
}

static unsigned offered_features(void) {
#if defined(GF2N_TARGET_X86_64)
    return gf2n_cpu_detect_x86();
#elif defined(GF2N_TARGET_AARCH64)
    return gf2n_cpu_detect_aarch64();
#else
    return 0;
#endif
}

unsigned gf2n_cpu(void) {
    enum { DECIDED = 1 << 30 };
    static atomic_uint cache;

    unsigned cached = atomic_load_explicit(&cache, memory_order_relaxed);
    if (GF2N_UNLIKELY(cached == 0)) {
        const char *disable = is_privileged() ? NULL : getenv("GF2N_DISABLE");
        const unsigned built = offered_features() & ~(unsigned)GF2N_LEFT_OUT;
        const unsigned found = gf2n_cpu_restrict(built, disable) | DECIDED;
        /* Of threads that race here, the first decides for all. */
        if (atomic_compare_exchange_strong(&cache, &cached, found))
            cached = found;
    }
    return cached & ~(unsigned)DECIDED;
}

const char *gf2n_cpu_features(void) {
    static char text[GF2N_COUNT(known) * sizeof "vpclmul"];
    static gf2n_once once;

    const unsigned features = gf2n_cpu();
    if (once_begin(&once)) {
        size_t end = 0;
        for (size_t i = 0; i < GF2N_COUNT(known); i++) {
            if (known[i].name == NULL || !(features & known[i].feature))
                continue;
            if (end > 0)
                text[end++] = ' ';
            memcpy(text + end, known[i].name, strlen(known[i].name));
            end += strlen(known[i].name);
        }
        once_finish(&once);
    }
    while (!once_is_done(&once)) { /* another thread is copying these few bytes */
    }
    return text;
}
