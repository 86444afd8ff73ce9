#include "region/recency.h"

#include <stddef.h>

#include "base/compiler.h"
#include "cpu/cpu.h"

enum { UNIT_BITS = 12 };

#define RELAXED memory_order_relaxed

bool gf2n_recency_is_cold(gf2n_recency *history, uint64_t cache_size, uintptr_t output,
                          uint64_t size) {
    const uint32_t capacity = (uint32_t)(cache_size >> UNIT_BITS);
    const uint32_t units = (uint32_t)GF2N_MIN(size >> UNIT_BITS, (uint64_t)capacity + 1);
    const uint32_t before = atomic_fetch_add_explicit(&history->moved, units, RELAXED);

    const uint64_t hash = output * UINT64_C(0x9E3779B97F4A7C15); /* Fibonacci hashing */
    const size_t i = (size_t)(hash >> (64 - GF2N_RECENCY_BITS));
    const uint32_t tag = (uint32_t)(hash >> (32 - GF2N_RECENCY_BITS)) | 1;
    const bool is_known = atomic_exchange_explicit(&history->outputs[i].tag, tag, RELAXED) == tag;
    const uint32_t then = atomic_exchange_explicit(&history->outputs[i].moved, before, RELAXED);

    const bool is_warm = is_known && before - then <= capacity && units <= capacity;
    const uint32_t lead = atomic_load_explicit(&history->cold_lead, RELAXED);
    const uint32_t next =
        is_warm ? lead - GF2N_MIN(lead, units) : GF2N_MIN(lead + units, 2 * capacity);
    atomic_store_explicit(&history->cold_lead, next, RELAXED);
    return !is_warm && next > capacity;
}

/* Caches do not simply drop their oldest lines, so part of what is twice their size stays. The
 * very largest serve one core no faster than memory does. */
bool gf2n_output_is_cold(const void *output, uint64_t size) {
    static gf2n_recency history;
    const uint64_t cache_size = GF2N_MIN(2 * gf2n_cpu_cache_size(), 128 << 20);
    return cache_size > 0 && gf2n_recency_is_cold(&history, cache_size, (uintptr_t)output, size);
}
