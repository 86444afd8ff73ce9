/* Arithmetic on packed arrays, as core/ops.h specifies it. Counts are multiples of LANES. */
#ifndef GF2N_ARITH_ARRAY_H
#define GF2N_ARITH_ARRAY_H

#include <stdbool.h>

#include "arith/array_add.h"
#include "arith/invert.h"
#if LANES > 1 && GF2N_WORDS == 2
#include "arith/whole_lanes.h"
#endif

/* Runs over the byte offset of each block in count elements. */
#define FOR_EACH_BLOCK(at, spec, count)                                                            \
    for (size_t at = (REQUIRE_WHOLE_BLOCKS(count), 0); (at) < (count)*element_size(spec);          \
         (at) += block_size(spec))

GF2N_INLINE void array_mul(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                           size_t count) {
#if LANES == 2 && GF2N_WORDS == 2 && !ISA_ADDS_THREE
    /* Wider vectors, or three-way XOR, make shifting the cheaper way to reduce. */
    if (fills_whole_lanes(spec)) {
        multiply_whole_lanes(spec, dst, a, b, count);
        return;
    }
#endif
    FOR_EACH_BLOCK (at, spec, count) {
        word x[GF2N_WORDS];
        word y[GF2N_WORDS];
        block_load(spec, x, a + at);
        block_load(spec, y, b + at);
        block_mul(spec, x, x, y, FOR_THROUGHPUT);
        block_store(spec, dst + at, x);
    }
}

typedef enum unary_function { SQUARE, SQUARE_ROOT, INVERSE } unary_function;

GF2N_INLINE void array_map(const gf2n_spec *spec, unary_function function, uint8_t *dst,
                           const uint8_t *a, size_t count) {
    FOR_EACH_BLOCK (at, spec, count) {
        word x[GF2N_WORDS];
        block_load(spec, x, a + at);
        if (function == SQUARE)
            block_sqr(spec, x, x, FOR_THROUGHPUT);
        else if (function == SQUARE_ROOT)
            block_sqrt(spec, x, x);
        else
            block_invert(spec, x);
        block_store(spec, dst + at, x);
    }
}

/* Where a block fills only part of a vector, its load would wait for the store of the block before
 * it, which that vector overlaps. So it goes first. */
GF2N_INLINE void scale_add_short_blocks(const gf2n_spec *spec, uint8_t *dst, const word *factor,
                                        const uint8_t *a, size_t count) {
    word sum[GF2N_WORDS] = {0};
    FOR_EACH_BLOCK (at, spec, count) {
        word x[GF2N_WORDS];
        word old[GF2N_WORDS];
        block_load(spec, x, a + at);
        block_load(spec, old, dst + at);
        if (at > 0)
            block_store(spec, dst + at - block_size(spec), sum);
        block_mul(spec, x, x, factor, FOR_THROUGHPUT);
        block_add(spec, sum, x, old);
    }
    if (count > 0)
        block_store(spec, dst + (count - LANES) * element_size(spec), sum);
}

GF2N_INLINE void array_scale(const gf2n_spec *spec, bool add, uint8_t *dst, const uint8_t *c,
                             const uint8_t *a, size_t count) {
    word factor[GF2N_WORDS];
    block_broadcast(spec, factor, c);
#if LANES > 1 && GF2N_WORDS == 2
    if (fills_whole_lanes(spec)) {
        scale_whole_lanes(spec, add, dst, factor, a, count);
        return;
    }
#endif
    if (add && LANES == 8 && element_size(spec) > 4 && element_size(spec) < 8) {
        scale_add_short_blocks(spec, dst, factor, a, count);
        return;
    }
    FOR_EACH_BLOCK (at, spec, count) {
        word x[GF2N_WORDS];
        block_load(spec, x, a + at);
        block_mul(spec, x, x, factor, FOR_THROUGHPUT);
        block_update(spec, dst + at, x, add);
    }
}

#define DOT_TAKES_REMAINDER (LANES > 1 && GF2N_WORDS <= 2)

#if DOT_TAKES_REMAINDER
#define FOUR_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define FOR_128_BYTES(value) FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(value, value)))

/* All ones in the lanes that a block's last `count` elements go to. The table must be of bytes:
 * GCC 12 folds a constant load across two wider entries to the wrong value. */
GF2N_INLINE void block_mask_of_last(const gf2n_spec *spec, word *mask, size_t count) {
    static const uint8_t zeros_then_ones[] = {FOR_128_BYTES(0), FOR_128_BYTES(0xFF)};
    _Static_assert(GF2N_WORDS * sizeof(word) <= 128, "a block must fit either half");
    block_load(spec, mask, zeros_then_ones + 128 - (LANES - count) * element_size(spec));
}
#endif

/* Reduces once, after the last product. A remainder goes as the array's last block, less the
 * elements that the whole blocks have. */
GF2N_INLINE void array_dot_add(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a,
                               const uint8_t *b, size_t count) {
    word x[GF2N_WORDS];
    word y[GF2N_WORDS];
    product_sum sum;
    product_clear(spec, &sum);
#if DOT_TAKES_REMAINDER
    if (count % LANES != 0) {
        GF2N_REQUIRE(count > LANES);
        const size_t last = (count - LANES) * element_size(spec);
        block_mask_of_last(spec, y, count % LANES);
        block_load(spec, x, a + last);
        GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
            x[i] &= y[i];
        block_load(spec, y, b + last);
        product_add(spec, &sum, x, y);
        count -= count % LANES;
    }
#endif
    FOR_EACH_BLOCK (at, spec, count) {
        block_load(spec, x, a + at);
        block_load(spec, y, b + at);
        product_add(spec, &sum, x, y);
    }
    product_reduce(spec, x, &sum, FOR_LATENCY);

    uint64_t total[GF2N_WORDS];
    unpack_element(spec, total, dst);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        for (unsigned lane = 0; lane < LANES; lane++)
            total[i] ^= word_lane(x[i], lane);
    pack_element(spec, dst, total);
}

/* Horner's rule would wait for each reduction before the next product. A run of k blocks is
 * instead state * y^k + e_1 * y^(k-1) + ... + e_k: independent products and one reduction. */
GF2N_INLINE void array_horner(const gf2n_spec *spec, uint8_t *dst, const uint8_t *y,
                              const uint8_t *a, size_t count) {
    enum { LONGEST_RUN = GF2N_WORDS <= 2 ? 32 : 8 };
    word powers[LONGEST_RUN + 1][GF2N_WORDS]; /* from powers[1] = y */
    word state[GF2N_WORDS];
    word e[GF2N_WORDS];
    size_t blocks = count / LANES;
    REQUIRE_WHOLE_BLOCKS(count);

    /* Each power costs a multiplication, so short arrays take short runs. */
    size_t run = 1;
    block_broadcast(spec, powers[1], y);
    for (; run < LONGEST_RUN && 2 * (run + 1) * (run + 1) <= blocks; run++)
        block_mul(spec, powers[run + 1], powers[(run + 1) / 2], powers[run / 2 + 1], FOR_LATENCY);

    block_load(spec, state, dst);
    for (; blocks > 0; blocks -= run) {
        run = GF2N_MIN(run, blocks);
        product_sum sum;
        product_clear(spec, &sum);
        for (size_t k = run - 1; k > 0; k--, a += block_size(spec)) {
            block_load(spec, e, a);
            product_add(spec, &sum, e, powers[k]);
        }
        product_add(spec, &sum, state, powers[run]);
        product_reduce(spec, state, &sum, FOR_LATENCY);
        block_load(spec, e, a);
        block_add(spec, state, state, e);
        a += block_size(spec);
    }
    block_store(spec, dst, state);
}

GF2N_INLINE unsigned array_replace_zeros(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a,
                                         size_t count) {
    word seen = word_from(0);
    FOR_EACH_BLOCK (at, spec, count) {
        word x[GF2N_WORDS];
        block_load(spec, x, a + at);
        const word is_zero = block_is_zero(spec, x);
        seen |= is_zero;
        x[0] |= is_zero;
        block_store(spec, dst + at, x);
    }
    uint64_t any = 0;
    for (unsigned lane = 0; lane < LANES; lane++)
        any |= word_lane(seen, lane);
    return (unsigned)any;
}

/* Where b is 0, a holds the 1 that stood in for it, and flipping that bit restores the zero. */
GF2N_INLINE void array_restore_zeros(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a,
                                     const uint8_t *b, size_t count) {
    FOR_EACH_BLOCK (at, spec, count) {
        word x[GF2N_WORDS];
        word y[GF2N_WORDS];
        block_load(spec, x, a + at);
        block_load(spec, y, b + at);
        x[0] ^= block_is_zero(spec, y);
        block_store(spec, dst + at, x);
    }
}

#endif
