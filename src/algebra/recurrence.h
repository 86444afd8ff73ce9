/* Berlekamp and Massey's algorithm, in variable time and in the caller's memory. */
#ifndef GF2N_ALGEBRA_RECURRENCE_H
#define GF2N_ALGEBRA_RECURRENCE_H

#include "core/ops.h"

/* In elements. */
#define GF2N_RECURRENCE_ROOM(count) (4 * (count) + 5)

/* Returns the length L of the shortest recurrence that a sequence obeys. The room then starts with
 * a nonzero multiple of the L + 1 coefficients that gf2n_poly_recurrence_vartime gives. */
size_t gf2n_shortest_recurrence(const gf2n_field *f, uint8_t *room, const uint8_t *sequence,
                                size_t count);

#endif
