/* Chooses, once, the best ops that this CPU can run. */
#ifndef GF2N_CPU_DISPATCH_H
#define GF2N_CPU_DISPATCH_H

#include <stdatomic.h>

#include "base/compiler.h"
#include "cpu/cpu.h"

/* Defines a function `name` that returns the first of the listed ops whose needs are met. The
 * last of them needs nothing. They are constants, so the cache needs no ordering. */
#define DEFINE_DISPATCH(name, type, ...)                                                           \
    static const type *_Atomic name##_cache;                                                       \
                                                                                                   \
    static GF2N_COLD const type *name##_choose(void) {                                             \
        static const type *const best_first[] = {__VA_ARGS__};                                     \
        size_t i = 0;                                                                              \
        while (i + 1 < GF2N_COUNT(best_first) && !cpu_has(best_first[i]->needs))                   \
            i++;                                                                                   \
        atomic_store_explicit(&name##_cache, best_first[i], memory_order_relaxed);                 \
        return best_first[i];                                                                      \
    }                                                                                              \
                                                                                                   \
    GF2N_INLINE const type *name##_if_chosen(void) {                                               \
        return atomic_load_explicit(&name##_cache, memory_order_relaxed);                          \
    }                                                                                              \
                                                                                                   \
    GF2N_INLINE const type *name(void) {                                                           \
        const type *chosen = name##_if_chosen();                                                   \
        return GF2N_UNLIKELY(chosen == NULL) ? name##_choose() : chosen;                           \
    }

#endif
