/* Shares an array between a handle's ops. Whole blocks go to the vector ones. A few elements more
 * go to the scalar ones, but each of those costs nearly as much as a block. So a longer remainder
 * goes to the vector ones too, as the array's last `lanes` elements, which overlap the whole
 * blocks. */
#ifndef GF2N_FIELD_BLOCKS_H
#define GF2N_FIELD_BLOCKS_H

#include "base/dead_stack.h"
#include "core/ops.h"

/* Vector ops serve elements of at most 1024 bits. */
typedef struct spare_block {
    _Alignas(64) uint8_t bytes[GF2N_MAX_LANES * 128];
} spare_block;

/* How many of count elements make whole blocks. */
static inline size_t in_whole_blocks(const gf2n_field *f, size_t count) {
    return count & ~(f->vector->lanes - 1);
}

/* A built-in field's scalar ops are the quicker beside its vector ones, the more so when long. */
static inline bool ends_in_overlap(const gf2n_field *f, size_t count) {
    const size_t lanes = f->vector->lanes;
    const bool has_quick_scalars = f->scalar->method == NULL && f->element_size > 8;
    return count > lanes && (count & (lanes - 1)) > (has_quick_scalars ? lanes / 2 : 1);
}

/* Where that last block starts, in bytes. */
static inline size_t last_block_at(const gf2n_field *f, size_t count) {
    GF2N_REQUIRE(f->vector->lanes * f->element_size <= sizeof(spare_block));
    return (count - f->vector->lanes) * f->element_size;
}

/* Wipes what the ops that share count elements may have left on the stack. */
GF2N_INLINE void wipe_after_products(const gf2n_field *f, size_t count) {
    const size_t whole = in_whole_blocks(f, count);
    const size_t vector = whole > 0 ? f->vector->stack.products : 0;
    const size_t scalar = whole < count ? f->scalar->stack.products : 0;
    wipe_dead_stack(GF2N_MAX(vector, scalar));
}

/* Returns whether the field's multiply_any has done the work. A few scalars are quicker still. */
GF2N_INLINE bool multiplied_at_once(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                    const uint8_t *b, size_t count, gf2n_product_kind kind) {
    if (count <= 3 || f->vector->multiply_any == NULL ||
        !f->vector->multiply_any(f, dst, a, b, count, kind))
        return false;
    wipe_dead_stack(f->vector->stack.products);
    return true;
}

GF2N_INLINE gf2n_unary_op *unary_op(const gf2n_ops *ops, bool is_root) {
    return is_root ? ops->sqrt : ops->sqr;
}

GF2N_INLINE size_t unary_stack(const gf2n_ops *ops, bool is_root) {
    return is_root ? ops->stack.roots : ops->stack.squares;
}

/* These take any count, and wipe the stack. The first squares or takes roots, and the second's ops
 * must use no more stack than products. */
void gf2n_run_unary(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count,
                    bool is_root);
void gf2n_run_binary(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                     size_t count, gf2n_binary_op *vector, gf2n_binary_op *scalar);

/* The same, with the counts that need only one op inlined. */

GF2N_INLINE void run_unary(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count,
                           bool is_root) {
    const size_t whole = in_whole_blocks(f, count);
    if (whole > 0 && whole < count) {
        gf2n_run_unary(f, dst, a, count, is_root);
    } else if (count > 0) {
        const gf2n_ops *ops = whole > 0 ? f->vector : f->scalar;
        unary_op(ops, is_root)(f, dst, a, count);
        wipe_dead_stack(unary_stack(ops, is_root));
    }
}

GF2N_INLINE void run_binary(const gf2n_field *f, gf2n_binary_op *vector, gf2n_binary_op *scalar,
                            uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t count) {
    const size_t whole = in_whole_blocks(f, count);
    if (whole > 0 && whole < count) {
        gf2n_run_binary(f, dst, a, b, count, vector, scalar);
    } else if (count > 0) {
        (whole > 0 ? vector : scalar)(f, dst, a, b, count);
        wipe_dead_stack((whole > 0 ? f->vector : f->scalar)->stack.products);
    }
}

#endif
