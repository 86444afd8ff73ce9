/* The additive FFT takes its levels two at a time, on four runs. That is a quad: four butterflies,
 * with one twiddle for the upper level and two for the lower. */
#ifndef GF2N_CORE_QUAD_H
#define GF2N_CORE_QUAD_H

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

typedef struct quad_turn {
    size_t low, high, twiddle;
} quad_turn;

/* The i-th of the four. Forward, the upper level goes first. */
GF2N_INLINE quad_turn quad_turn_at(size_t i, bool is_inverse) {
    const size_t side = i % 2;
    return (i < 2) == is_inverse ? (quad_turn){2 * side, 2 * side + 1, 1 + side}
                                 : (quad_turn){side, 2 + side, 0};
}

#endif
