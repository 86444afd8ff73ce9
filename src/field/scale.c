/* Multiplication of an array by one element. */
#include <string.h>

#include "field/blocks.h"
#include "gf256/choice.h"
#include "region/choice.h"

/* Below this, preparing the byte maps takes longer than they save. */
static size_t fewest_for_planes(const gf2n_field *f) {
    const size_t lanes = f->vector->lanes;
    const bool is_sparse_32 = f->element_size == 4 && f->spec->modulus_tail.term_count > 0;
    return lanes == 1 ? 16 : is_sparse_32 && lanes == 4 ? 1024 : 128 * lanes;
}

enum { PLANE_STACK = 3072 };

static GF2N_NOINLINE void scale_by_planes(const gf2n_field *f, const gf2n_region_kernel *planes,
                                          uint8_t *dst, const uint8_t *c, const uint8_t *a,
                                          size_t count, bool add) {
    _Alignas(GF2N_PREPARED_ALIGNMENT) uint8_t prepared[1024];
    _Static_assert(GF2N_PREPARED_SIZE(1, 1, GF2N_MAX_COEFFICIENT_SIZE) <= sizeof prepared,
                   "one prepared coefficient must fit");
    GF2N_REQUIRE(prepared_size(planes, 1, 1) <= sizeof prepared);
    planes->prepare(f, prepared, (gf2n_tile){.first = c, .rows = 1, .columns = 1});
    planes->run(f, &(gf2n_region_job){.tile = prepared_at(planes, prepared, 1, 1),
                                      .sources = &a,
                                      .outputs = &dst,
                                      .size = count * f->element_size,
                                      .add = add});
    wipe(prepared, prepared_size(planes, 1, 1));
    wipe_dead_stack(PLANE_STACK);
}

/* c is copied if the whole blocks would overwrite any of it. */
static GF2N_NOINLINE void scale_with_remainder(const gf2n_field *f, uint8_t *dst, const uint8_t *c,
                                               const uint8_t *a, size_t count, bool add) {
    const size_t size = f->element_size;
    const size_t whole = in_whole_blocks(f, count);
    const size_t end = whole * size;
    uint8_t copy[GF2N_MAX_ELEMENT_SIZE];
    if ((uintptr_t)c + size - (uintptr_t)dst < end + size)
        c = memcpy(copy, c, size);
    (add ? f->vector->scale_add : f->vector->scale)(f, dst, c, a, whole);
    (add ? f->scalar->scale_add : f->scalar->scale)(f, dst + end, c, a + end, count - whole);
    if (c == copy)
        wipe(copy, size);
    wipe_after_products(f, count);
}

/* The last block is worked out first and kept aside, while c and its operands are intact. Those
 * copies cost as much as three of a built-in field's scalar products. */
static GF2N_NOINLINE void scale_with_overlap(const gf2n_field *f, uint8_t *dst, const uint8_t *c,
                                             const uint8_t *a, size_t count, bool add) {
    const size_t at = last_block_at(f, count);
    const size_t block_size = f->vector->lanes * f->element_size;
    gf2n_binary_op *vector = add ? f->vector->scale_add : f->vector->scale;
    spare_block last;
    if (add)
        memcpy(last.bytes, dst + at, block_size);
    vector(f, last.bytes, c, a + at, f->vector->lanes);
    vector(f, dst, c, a, in_whole_blocks(f, count));
    move_secret(dst + at, last.bytes, block_size);
    wipe_after_products(f, f->vector->lanes);
}

/* Every op reads c before it writes anything. */
GF2N_INLINE void scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                       size_t count, bool add) {
    const gf2n_byte_ops *bytes = byte_products_of(f, count);
    if (bytes != NULL) {
        bytes->scale(f, dst, *c, a, count, add);
        wipe_dead_stack(bytes->stack);
        return;
    }
    const gf2n_region_kernel *planes =
        f->plane_kernel != NULL && count >= fewest_for_planes(f) ? f->plane_kernel(f) : NULL;
    const size_t whole = in_whole_blocks(f, count);
    const gf2n_ops *ops = whole > 0 ? f->vector : f->scalar;
    if (planes != NULL) {
        scale_by_planes(f, planes, dst, c, a, count, add);
    } else if (multiplied_at_once(f, dst, a, c, count,
                                  add ? GF2N_BY_ELEMENT_ADDED : GF2N_BY_ELEMENT)) {
        return;
    } else if (ends_in_overlap(f, count) && (f->scalar->method != NULL || count - whole > 3)) {
        scale_with_overlap(f, dst, c, a, count, add);
    } else if (whole > 0 && whole < count) {
        scale_with_remainder(f, dst, c, a, count, add);
    } else if (count > 0) {
        (add ? ops->scale_add : ops->scale)(f, dst, c, a, count);
        wipe_dead_stack(ops->stack.products);
    }
}

void gf2n_scale(const gf2n_field *f, void *dst, const void *c, const void *a, size_t count) {
    scale(f, dst, c, a, count, false);
}

void gf2n_scale_add(const gf2n_field *f, void *dst, const void *c, const void *a, size_t count) {
    scale(f, dst, c, a, count, true);
}
