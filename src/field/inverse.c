/* Inversion and division of arrays, by Montgomery's trick: from 1/(ab), 1/a is b/(ab) and 1/b is
 * a/(ab). That makes three multiplications an element, and one inversion for a whole chunk.
 *
 * The usual running product would wait for each multiplication in turn. Here the products form a
 * tree, each level being the first half of the one below times its second half, so that all the
 * work is array multiplication. A zero would spoil its whole chunk, so a 1 stands in for it.
 */
#include <string.h>

#include "core/elements.h"
#include "field/blocks.h"
#include "gf256/choice.h"

/* No inversion goes deeper below the chunks than MOST_STACK, which keeps to the manual's limit. */
enum { CHUNK_SIZE = 8192, RECURSION_STACK = 1536, MOST_STACK = 21 << 10 };

/* Inverts count nonzero elements in place, with room for count - 1 more at `spare`.
 * NOLINTNEXTLINE(misc-no-recursion): the count halves each time, so the depth is at most 14 */
static void invert_nonzero(const gf2n_field *f, uint8_t *values, size_t count, uint8_t *spare) {
    if (count == 1) {
        f->scalar->inv(f, values, values, 1);
        return;
    }
    /* The first `pairs` elements are paired with the last. The middle one of an odd count has no
     * partner, and goes up as it is. */
    const size_t size = f->element_size;
    const size_t pairs = count / 2;
    const size_t parents = count - pairs;
    uint8_t *first = values;
    uint8_t *last = values + parents * size;

    memcpy(spare, first, pairs * size);
    gf2n_mul(f, first, first, last, pairs);
    invert_nonzero(f, values, parents, spare + pairs * size);
    gf2n_mul(f, spare, first, spare, pairs);
    gf2n_mul(f, first, first, last, pairs);
    memcpy(last, spare, pairs * size);
}

static unsigned replace_zeros(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    const size_t whole = in_whole_blocks(f, count);
    const bool overlaps = ends_in_overlap(f, count);
    const size_t at = overlaps ? last_block_at(f, count) : whole * f->element_size;
    return f->vector->replace_zeros(f, dst, a, whole) |
           (overlaps ? f->vector->replace_zeros(f, dst + at, a + at, f->vector->lanes)
                     : f->scalar->replace_zeros(f, dst + at, a + at, count - whole));
}

/* Returns 1 if any divisor was 0, else 0. */
static unsigned divide_by_chunks(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                 const uint8_t *b, size_t count) {
    _Alignas(64) uint8_t inverses[CHUNK_SIZE];
    _Alignas(64) uint8_t spare[CHUNK_SIZE];
    const size_t size = f->element_size;
    size_t chunk = 1; /* a power of two, so that every level is whole blocks until the last few */
    while (chunk < count && 2 * chunk * size <= CHUNK_SIZE)
        chunk *= 2;

    unsigned any_zero = 0;
    for (size_t done = 0; done < count; done += chunk) {
        const size_t n = GF2N_MIN(chunk, count - done);
        const size_t at = done * size;
        any_zero |= replace_zeros(f, inverses, b + at, n);
        invert_nonzero(f, inverses, n, spare);
        run_binary(f, f->vector->restore_zeros, f->scalar->restore_zeros,
                   a != NULL ? inverses : dst + at, inverses, b + at, n);
        if (a != NULL)
            gf2n_mul(f, dst + at, a + at, inverses, n);
    }
    wipe(inverses, GF2N_MIN(chunk, count) * size);
    wipe(spare, GF2N_MIN(chunk, count) * size);
    wipe_dead_stack(GF2N_MIN(RECURSION_STACK + (size_t)f->scalar->stack.chains, MOST_STACK));
    return any_zero;
}

/* dst = a / b, or 1 / b where a is NULL. */
static gf2n_status divide(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                          size_t count) {
    unsigned any_zero = 0;
    if (count > 0 && has_byte_ops(f)) { /* bytes are quicker to invert than to gather in chunks */
        const gf2n_byte_ops *bytes = f->byte_ops(f);
        any_zero = bytes->divide(byte_modulus(f), dst, a, b, count);
        wipe_dead_stack(bytes->stack);
    } else if (f->scalar->divide != NULL) {
        any_zero = f->scalar->divide(f, dst, a, b, count);
    } else {
        any_zero = divide_by_chunks(f, dst, a, b, count);
    }
    return (gf2n_status)(secret_mask(any_zero) & GF2N_ERR_ZERO);
}

gf2n_status gf2n_inv(const gf2n_field *f, void *dst, const void *a, size_t count) {
    if (f == NULL || !holds_elements(f, dst, count) || !holds_elements(f, a, count))
        return GF2N_ERR_ARGUMENT;
    return divide(f, dst, NULL, a, count);
}

gf2n_status gf2n_div(const gf2n_field *f, void *dst, const void *a, const void *b, size_t count) {
    if (f == NULL || !holds_elements(f, dst, count) || !holds_elements(f, a, count) ||
        !holds_elements(f, b, count))
        return GF2N_ERR_ARGUMENT;
    return divide(f, dst, a, b, count);
}
