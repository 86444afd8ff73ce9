/* Shares an array between a handle's two tables: whole blocks to the wide one, and the remainder
 * to the narrow one. */
#ifndef GF2N_FIELD_BLOCKS_H
#define GF2N_FIELD_BLOCKS_H

#include "core/ops.h"

/* How many of count elements make whole blocks. */
static inline size_t in_whole_blocks(const gf2n_field *f, size_t count) {
    return count & ~(f->wide->lanes - 1);
}

static inline void run_unary(const gf2n_field *f, gf2n_unary_op *wide, gf2n_unary_op *narrow,
                             uint8_t *dst, const uint8_t *a, size_t count) {
    const size_t whole = in_whole_blocks(f, count);
    const size_t at = whole * f->element_size;
    if (whole > 0)
        wide(f, dst, a, whole);
    if (whole < count)
        narrow(f, dst + at, a + at, count - whole);
}

static inline void run_binary(const gf2n_field *f, gf2n_binary_op *wide, gf2n_binary_op *narrow,
                              uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t count) {
    const size_t whole = in_whole_blocks(f, count);
    const size_t at = whole * f->element_size;
    if (whole > 0)
        wide(f, dst, a, b, whole);
    if (whole < count)
        narrow(f, dst + at, a + at, b + at, count - whole);
}

#endif
