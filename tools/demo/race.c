#include <time.h>

#include "demo.h"

enum { ROUNDS = 25 };

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec * 1e-9;
}

/* A turn lasts long enough for the caches and the vector units to warm up. */
static void take_turn(runner *r) {
    double start = now();
    const double turn_end = start + 300e-6;
    while (start < turn_end) {
        r->run();
        const double end = now();
        if (r->seconds == 0 || end - start < r->seconds)
            r->seconds = end - start;
        start = end;
    }
}

void race(runner *runners, size_t count) {
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            if (runners[i].run != NULL)
                take_turn(&runners[i]);
}
