/* The sum of those elements that an array of bits selects, for any size of element and any basis.
 */
#ifndef GF2N_ARITH_SELECT_H
#define GF2N_ARITH_SELECT_H

#include "core/spec.h"

/* Vectors may reach this far past 8 elements. */
enum { SELECT_PADDING = 128 };

/* Only the sums are secret. */
typedef struct select_room {
    _Alignas(64) uint8_t pattern[8 * GF2N_MAX_ELEMENT_SIZE + SELECT_PADDING];
    uint8_t sums[8 * GF2N_MAX_ELEMENT_SIZE + SELECT_PADDING];
} select_room;

typedef struct gf2n_select_ops {
    unsigned needs; /* CPU features */
    /* The sum keeps its stray bits. */
    void (*sum)(uint8_t *sum, const uint8_t *bits, const uint8_t *a, size_t size, size_t count,
                select_room *room);
} gf2n_select_ops;

#endif
