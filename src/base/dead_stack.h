/* Wiping the frames of calls that have returned. A compiler spills secrets to places that have no
 * name, so the only way to reach them is to take that stack again. */
#ifndef GF2N_BASE_DEAD_STACK_H
#define GF2N_BASE_DEAD_STACK_H

#include "base/secret.h"

/* The callers' depths are for optimized code on the two architectures that have vector kernels.
 * Others have larger frames or fewer registers. Without optimization every value is on the stack.
 */
#if !defined(__OPTIMIZE__)
enum { EXTRA_STACK = 8192 };
#elif defined(__x86_64__) || defined(__aarch64__)
enum { EXTRA_STACK = 0 };
#else
enum { EXTRA_STACK = 1024 };
#endif

/* Zeroes so many bytes below the caller's frame. A function of its own would leave a gap there. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wvla"
GF2N_INLINE void wipe_dead_stack(size_t size) {
    size += EXTRA_STACK;
    if (size > 0) {
        /* An array whose size is known joins the frame, and one of an odd size leaves a gap. */
        const volatile size_t hidden = (size + 15) / 16 * 16;
        uint8_t area[hidden];
        wipe(area, sizeof area);
    }
}
#pragma GCC diagnostic pop

#endif
