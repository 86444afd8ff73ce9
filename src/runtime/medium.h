/* Which run-time fields have the unrolled kernels of medium_words.c. */
#ifndef GF2N_RUNTIME_MEDIUM_H
#define GF2N_RUNTIME_MEDIUM_H

#include "core/run_time_spec.h"

enum { FEWEST_MEDIUM_WORDS = 3, MOST_MEDIUM_WORDS = 9 };

/* A term's shifts grow with the words, and a product with their square. */
static inline bool goes_by_shifts(const gf2n_constant *c, unsigned words) {
    return c->term_count > 0 && c->term_count <= 2 * words;
}

#endif
