/* The array functions that map directly onto a handle's ops. */
#include <string.h>

#include "field/blocks.h"
#include "gf256/choice.h"

void gf2n_add(const gf2n_field *f, void *dst, const void *a, const void *b, size_t count) {
    if (count > 0)
        (count < f->vector->lanes ? f->scalar : f->vector)->add(f, dst, a, b, count);
    wipe_dead_stack(0);
}

void gf2n_mul(const gf2n_field *f, void *dst, const void *a, const void *b, size_t count) {
    const gf2n_byte_ops *bytes = byte_products_of(f, count);
    if (bytes != NULL) {
        bytes->mul(f, dst, a, b, count);
        wipe_dead_stack(bytes->stack);
    } else if (!multiplied_at_once(f, dst, a, b, count, GF2N_BY_ARRAY)) {
        run_binary(f, f->vector->mul, f->scalar->mul, dst, a, b, count);
    }
}

void gf2n_sqr(const gf2n_field *f, void *dst, const void *a, size_t count) {
    if (has_byte_ops(f) && suits_byte_ops(f, count)) {
        const gf2n_byte_ops *bytes = f->byte_ops(f);
        bytes->sqr(byte_modulus(f), dst, a, count);
        wipe_dead_stack(bytes->stack);
    } else if (!multiplied_at_once(f, dst, a, a, count, GF2N_BY_ARRAY)) {
        run_unary(f, dst, a, count, false);
    }
}

void gf2n_sqrt(const gf2n_field *f, void *dst, const void *a, size_t count) {
    if (has_byte_ops(f) && suits_byte_ops(f, count)) {
        const gf2n_byte_ops *bytes = f->byte_ops(f);
        bytes->sqrt(byte_modulus(f), dst, a, count);
        wipe_dead_stack(bytes->stack);
    } else {
        run_unary(f, dst, a, count, true);
    }
}

void gf2n_dot(const gf2n_field *f, void *sum, const void *a, const void *b, size_t count) {
    const gf2n_byte_ops *bytes = byte_products_of(f, count);
    if (bytes != NULL) {
        *(uint8_t *)sum = bytes->dot(f, a, b, count);
        wipe_dead_stack(bytes->stack);
        return;
    }
    const bool all_in_vectors = f->vector->dot_takes_remainder && count > f->vector->lanes;
    const size_t done = all_in_vectors ? count : in_whole_blocks(f, count);
    const size_t at = done * f->element_size;
    uint8_t total[GF2N_MAX_ELEMENT_SIZE];
    memset(total, 0, f->element_size);
    if (done > 0)
        f->vector->dot_add(f, total, a, b, done);
    if (done < count)
        f->scalar->dot_add(f, total, (const uint8_t *)a + at, (const uint8_t *)b + at,
                           count - done);
    move_secret(sum, total, f->element_size);
    wipe_after_products(f, count);
}
