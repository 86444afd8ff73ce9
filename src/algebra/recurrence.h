/* Berlekamp and Massey's algorithm, in variable time and in the caller's memory. */
#ifndef GF2N_ALGEBRA_RECURRENCE_H
#define GF2N_ALGEBRA_RECURRENCE_H

#include "core/ops.h"

/* In elements. */
#define GF2N_RECURRENCE_ROOM(count) (4 * (count) + 5)

/* For a caller with a quicker way than gf2n_dot, and than gf2n_scale or, with `add`,
 * gf2n_scale_add. The factor c is never zero. */
typedef struct gf2n_recurrence_ops {
    const void *context;
    void (*dot)(const void *context, uint8_t *sum, const uint8_t *a, const uint8_t *b,
                size_t count);
    void (*scale)(const void *context, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                  size_t count, bool add);
} gf2n_recurrence_ops;

/* Returns the length L of the shortest recurrence that a sequence obeys. The room then starts with
 * a nonzero multiple of the L + 1 coefficients that gf2n_poly_recurrence_vartime gives. The ops may
 * be NULL. */
size_t gf2n_shortest_recurrence(const gf2n_field *f, const gf2n_recurrence_ops *ops, uint8_t *room,
                                const uint8_t *sequence, size_t count);

#endif
