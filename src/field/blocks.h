/* Shares an array between a handle's ops: whole blocks to the vector ones, and the remainder to the
 * scalar ones. */
#ifndef GF2N_FIELD_BLOCKS_H
#define GF2N_FIELD_BLOCKS_H

#include "core/ops.h"

/* How many of count elements make whole blocks. */
static inline size_t in_whole_blocks(const gf2n_field *f, size_t count) {
    return count & ~(f->vector->lanes - 1);
}

static inline void run_unary(const gf2n_field *f, gf2n_unary_op *vector, gf2n_unary_op *scalar,
                             uint8_t *dst, const uint8_t *a, size_t count) {
    const size_t whole = in_whole_blocks(f, count);
    const size_t at = whole * f->element_size;
    if (whole > 0)
        vector(f, dst, a, whole);
    if (whole < count)
        scalar(f, dst + at, a + at, count - whole);
}

static inline void run_binary(const gf2n_field *f, gf2n_binary_op *vector, gf2n_binary_op *scalar,
                              uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t count) {
    const size_t whole = in_whole_blocks(f, count);
    const size_t at = whole * f->element_size;
    if (whole > 0)
        vector(f, dst, a, b, whole);
    if (whole < count)
        scalar(f, dst + at, a + at, b + at, count - whole);
}

#endif
