#ifndef GF2N_DEMO_H
#define GF2N_DEMO_H

#include <stdbool.h>
#include <stddef.h>

#include "store.h"

typedef struct runner {
    void (*run)(void); /* NULL to sit out */
    double seconds;    /* its best time; 0 before the race */
} runner;

/* Runs them in turn, many times over, so that a busy machine slows them all alike. */
void race(runner *runners, size_t count);

/* Each prints its part of the demo, and returns whether every result was right. */
bool show_arithmetic(void);
bool show_erasure_coding(const store *s);

#endif
