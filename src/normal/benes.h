/* Any permutation of the bits of a block, in constant time. */
#ifndef GF2N_NORMAL_BENES_H
#define GF2N_NORMAL_BENES_H

#include "isa/isa.h"
#include "normal/benes_shape.h"

GF2N_INLINE void swap_where(word *a, word *b, uint64_t mask) {
    const word differing = (*a ^ *b) & word_from(mask);
    *a ^= differing;
    *b ^= differing;
}

GF2N_INLINE void outer_stage(word *x, unsigned words, const uint64_t *masks, unsigned distance) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < words; i++)
        if ((i & distance) == 0)
            swap_where(&x[i], &x[i + distance], masks[pair_of_word(i, distance)]);
}

/* Rotates the odd words on, from where the stage before left them. */
GF2N_INLINE void rotated_stage(word *x, unsigned words, const uint64_t *masks, unsigned places) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < words; i += 2) {
        if (places != 0)
            x[i + 1] = x[i + 1] >> places | x[i + 1] << (64 - places) % 64;
        swap_where(&x[i], &x[i + 1], masks[i / 2]);
    }
}

typedef enum direction { FORWARDS, BACKWARDS } direction;

/* Sends x through the network of normal/benes_shape.h. Going backwards undoes it. */
GF2N_INLINE void permute_bits(word *x, unsigned words, const uint64_t *switches, direction way) {
    const unsigned outer = outer_levels(words);
    const ptrdiff_t stage_size = (ptrdiff_t)(words / 2);
    const ptrdiff_t step = way == FORWARDS ? stage_size : -stage_size;
    ptrdiff_t at = way == FORWARDS ? 0 : (ptrdiff_t)((stage_count(words) - 1) * (words / 2));
    GF2N_UNROLLED_FOR (unsigned level = 0; level < outer; level++, at += step)
        outer_stage(x, words, switches + at, words / 2 >> level);

#define ROTATED_STAGE(places) rotated_stage(x, words, switches + at, (places)&63), at += step
    ROTATED_STAGE(0);
    ROTATED_STAGE(1), ROTATED_STAGE(2), ROTATED_STAGE(4);
    ROTATED_STAGE(8), ROTATED_STAGE(16), ROTATED_STAGE(32);
    ROTATED_STAGE(-32), ROTATED_STAGE(-16), ROTATED_STAGE(-8);
    ROTATED_STAGE(-4), ROTATED_STAGE(-2), ROTATED_STAGE(-1);
#undef ROTATED_STAGE

    GF2N_UNROLLED_FOR (unsigned level = 0; level < outer; level++, at += step)
        outer_stage(x, words, switches + at, 2U << level);
}

#endif
