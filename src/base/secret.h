/* Handling of secrets beyond the arithmetic itself. */
#ifndef GF2N_BASE_SECRET_H
#define GF2N_BASE_SECRET_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"

#if defined(GF2N_MEMORY_SANITIZER)
#include <sanitizer/msan_interface.h>
#elif defined(GF2N_HAVE_VALGRIND)
#include <valgrind/memcheck.h>
#endif

/* A memset that the compiler cannot drop, even just before the memory's end of life. */
static inline void wipe(void *p, size_t size) {
    static void *(*const volatile set)(void *, int, size_t) = memset;
    if (size > 0)
        set(p, 0, size);
}

/* Copies, and wipes the original. */
static inline void move_secret(void *to, void *from, size_t size) {
    memcpy(to, from, size);
    wipe(from, size);
}

static inline void wipe_and_free(void *p, size_t size) {
    if (p != NULL)
        wipe(p, size);
    free(p);
}

/* Marks a fact that is derived from secrets as one that the interface makes public, so that a
 * constant-time check lets the code branch on it. */
static inline bool declassify(bool fact) {
#if defined(GF2N_MEMORY_SANITIZER)
    __msan_unpoison(&fact, sizeof fact);
#elif defined(GF2N_HAVE_VALGRIND)
    (void)VALGRIND_MAKE_MEM_DEFINED(&fact, sizeof fact);
#endif
    return fact;
}

/* 1 if any of the bits is set, else 0. */
static inline uint64_t is_nonzero(uint64_t bits) {
    return (bits | (0 - bits)) >> 63;
}

#endif
