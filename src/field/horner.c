/* Polynomial evaluation. With L lanes, lane i takes every L-th element from the i-th and evaluates
 * them at x^L. The L results then stand in for the whole array in an ordinary evaluation at x.
 * Leading zeros change no value, so they fill up the first block and leave no remainder. */
#include <string.h>

#include "field/blocks.h"

/* Below this many blocks, setting up the lanes costs more than they save. Scalar ops that go by a
 * method reduce every product, and so lose sooner. */
static size_t fewest_blocks(const gf2n_field *f) {
    return f->scalar->method != NULL ? 2 : 5;
}

static void horner_by_element(const gf2n_field *f, uint8_t *acc, const uint8_t *x, const uint8_t *a,
                              size_t count) {
    f->scalar->add(f, acc, acc, a, 1);
    if (count > 1)
        f->scalar->horner(f, acc, x, a + f->element_size, count - 1);
    f->scalar->mul(f, acc, acc, x, 1);
}

static void horner_by_lanes(const gf2n_field *f, uint8_t *acc, const uint8_t *x, const uint8_t *a,
                            size_t count) {
    const size_t size = f->element_size;
    const size_t lanes = f->vector->lanes;
    uint8_t stride_power[GF2N_MAX_ELEMENT_SIZE];
    uint8_t state[sizeof(spare_block)];
    GF2N_REQUIRE(lanes * size <= sizeof state);

    memcpy(stride_power, x, size);
    for (size_t reached = 1; reached < lanes; reached *= 2)
        f->scalar->sqr(f, stride_power, stride_power, 1);

    const size_t first = count - in_whole_blocks(f, count - 1);
    uint8_t *start = state + (lanes - first) * size;
    memset(state, 0, (lanes - first) * size);
    memcpy(start, a, first * size);
    f->scalar->add(f, start, start, acc, 1);
    f->vector->horner(f, state, stride_power, a + first * size, count - first);

    memset(acc, 0, size);
    horner_by_element(f, acc, x, state, lanes);
    wipe(stride_power, size);
    wipe(state, lanes * size);
    wipe_dead_stack(GF2N_MAX(f->vector->stack.chains, f->scalar->stack.chains));
}

void gf2n_horner(const gf2n_field *f, void *acc, const void *x, const void *a, size_t count) {
    const size_t size = f->element_size;
    const size_t lanes = f->vector->lanes;

    /* Adding acc to zero copies it without its stray bits. It is written only at the end, since
     * it may be x or lie in the array. */
    uint8_t value[GF2N_MAX_ELEMENT_SIZE];
    memset(value, 0, size);
    f->scalar->add(f, value, value, acc, 1);

    if (lanes > 1 && count >= fewest_blocks(f) * lanes) {
        horner_by_lanes(f, value, x, a, count);
    } else if (count > 0) {
        horner_by_element(f, value, x, a, count);
        wipe_dead_stack(f->scalar->stack.chains);
    }
    move_secret(acc, value, size);
}
