/* Work that is done once, on first use, without a lock or a thread library. */
#ifndef GF2N_BASE_ONCE_H
#define GF2N_BASE_ONCE_H

#include <stdatomic.h>
#include <stdbool.h>

typedef atomic_int gf2n_once;

enum { ONCE_NOT_BEGUN, ONCE_BEGUN, ONCE_DONE };

static inline bool once_is_done(gf2n_once *once) {
    return atomic_load_explicit(once, memory_order_acquire) == ONCE_DONE;
}

/* True for exactly one caller, which must then call once_finish or once_abandon. */
static inline bool once_begin(gf2n_once *once) {
    int expected = ONCE_NOT_BEGUN;
    return atomic_compare_exchange_strong(once, &expected, ONCE_BEGUN);
}

static inline void once_finish(gf2n_once *once) {
    atomic_store_explicit(once, ONCE_DONE, memory_order_release);
}

/* Leaves the work to a later caller. */
static inline void once_abandon(gf2n_once *once) {
    atomic_store_explicit(once, ONCE_NOT_BEGUN, memory_order_release);
}

#endif
