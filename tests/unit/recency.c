/* The guess at whether a call's outputs are in a cache, on histories that callers make. */
#include "region/recency.h"
#include "unit/unit.h"

enum { MIB = 1 << 20, CACHE = 32 * MIB };

/* Encodes the stripes of a pool in turn, and counts the calls that would stream. */
static size_t cold_calls(gf2n_recency *history, size_t stripes, uint64_t size, size_t calls) {
    size_t cold = 0;
    for (size_t call = 0; call < calls; call++)
        cold += gf2n_recency_is_cold(history, CACHE, (uintptr_t)(call % stripes * size), size);
    return cold;
}

static gf2n_recency *no_history(void) {
    return (void *)buffer_after_guard(sizeof(gf2n_recency));
}

START_TEST(what_fits_the_cache_is_never_cold) {
    EXPECT(cold_calls(no_history(), 1, CACHE, 100) == 0, "one stripe");
    EXPECT(cold_calls(no_history(), 8, 4 * MIB, 1000) == 0, "a pool");
}
END_TEST

START_TEST(more_is_cold_once_it_has_filled_the_cache) {
    EXPECT(cold_calls(no_history(), 70, 4 * MIB, 1000) == 1000 - 8, "a large pool");
    EXPECT(cold_calls(no_history(), 1, CACHE + MIB, 10) == 10, "one huge stripe");
}
END_TEST

START_TEST(it_follows_a_change_of_habit) {
    gf2n_recency *history = no_history();
    cold_calls(history, 70, 4 * MIB, 70);
    EXPECT(cold_calls(history, 2, 4 * MIB, 100) == 2, "only the first use of each is cold");
    EXPECT(cold_calls(history, 70, 4 * MIB, 70) == 70 - 2 - 8, "and back");
}
END_TEST

START_TEST(one_warm_caller_does_not_stop_the_others) {
    gf2n_recency *history = no_history();
    size_t cold = 0;
    for (uintptr_t call = 0; call < 1000; call++) {
        cold +=
            gf2n_recency_is_cold(history, CACHE, (call % 70 + 1) * 14 * MIB, (uint64_t)14 * MIB);
        EXPECT(!gf2n_recency_is_cold(history, CACHE, 0, (uint64_t)7 * MIB), "the warm one streams");
    }
    EXPECT(cold >= 995, "only %zu of the others stream", cold);
}
END_TEST

/* Its counts wrap at 16 TiB. */
START_TEST(it_outlasts_its_counters) {
    enum { CALLS = 1 << 20 };
    gf2n_recency *history = no_history();
    EXPECT(cold_calls(history, 70, CACHE, CALLS) == CALLS - 1, "a large pool");
    EXPECT(cold_calls(history, 1, CACHE, CALLS) == 1, "one stripe");
}
END_TEST

void add_recency_tests(TCase *tcase) {
    tcase_add_test(tcase, what_fits_the_cache_is_never_cold);
    tcase_add_test(tcase, more_is_cold_once_it_has_filled_the_cache);
    tcase_add_test(tcase, it_follows_a_change_of_habit);
    tcase_add_test(tcase, one_warm_caller_does_not_stop_the_others);
    tcase_add_test(tcase, it_outlasts_its_counters);
}
