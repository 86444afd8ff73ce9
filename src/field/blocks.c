/* In place, the last block is worked out first and kept aside, while its operands are intact. */
#include "field/blocks.h"

void gf2n_run_unary(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count,
                    bool is_root) {
    gf2n_unary_op *vector = unary_op(f->vector, is_root);
    const size_t whole = in_whole_blocks(f, count);
    if (!ends_in_overlap(f, count)) {
        const size_t at = whole * f->element_size;
        vector(f, dst, a, whole);
        unary_op(f->scalar, is_root)(f, dst + at, a + at, count - whole);
        wipe_dead_stack(GF2N_MAX(unary_stack(f->vector, is_root), unary_stack(f->scalar, is_root)));
        return;
    }
    const size_t lanes = f->vector->lanes;
    const size_t at = last_block_at(f, count);
    spare_block aside;
    vector(f, dst == a ? aside.bytes : dst + at, a + at, lanes);
    vector(f, dst, a, whole);
    if (dst == a)
        move_secret(dst + at, aside.bytes, lanes * f->element_size);
    wipe_dead_stack(unary_stack(f->vector, is_root));
}

void gf2n_run_binary(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                     size_t count, gf2n_binary_op *vector, gf2n_binary_op *scalar) {
    const size_t whole = in_whole_blocks(f, count);
    if (!ends_in_overlap(f, count)) {
        const size_t at = whole * f->element_size;
        vector(f, dst, a, b, whole);
        scalar(f, dst + at, a + at, b + at, count - whole);
        wipe_after_products(f, count);
        return;
    }
    const size_t lanes = f->vector->lanes;
    const size_t at = last_block_at(f, count);
    const bool in_place = dst == a || dst == b;
    spare_block aside;
    vector(f, in_place ? aside.bytes : dst + at, a + at, b + at, lanes);
    vector(f, dst, a, b, whole);
    if (in_place)
        move_secret(dst + at, aside.bytes, lanes * f->element_size);
    wipe_after_products(f, lanes);
}
