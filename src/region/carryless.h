/* The fused kernel on the carry-less multiplier.
 *
 * Products are summed unreduced, so each output is reduced once however many sources it has. The
 * multiplier is then the bottleneck, and Winograd's pairing relieves it:
 *     x0 c0 + x1 c1 = (x0 + c1)(x1 + c0) + x0 x1 + c0 c1
 * where x0 x1 serves every output and c0 c1 is known in advance. Ten sources and four outputs take
 * 25 products in place of 40. Nothing here depends on what the coefficients are.
 *
 * A prepared tile is a block for each coefficient, column after column, and then for each row the
 * sum of its c0 c1.
 */
#ifndef GF2N_REGION_CARRYLESS_H
#define GF2N_REGION_CARRYLESS_H

#include "arith/arithmetic.h"
#include "region/kernel.h"

_Static_assert(GF2N_WORDS > 2 || (GF2N_WORDS * sizeof(word) <= GF2N_MAX_STEP &&
                                  GF2N_WORDS * sizeof(word) <= GF2N_MAX_COEFFICIENT_SIZE),
               "the buffers of matrix.c hold a step, and prepared coefficients");

/* With one output there is nothing to share. */
GF2N_INLINE size_t paired_columns(size_t rows, size_t columns) {
    return rows > 1 ? columns & ~(size_t)1 : 0;
}

GF2N_INLINE void carryless_prepare(const gf2n_spec *spec, word *prepared, gf2n_tile tile) {
    const size_t w = spec->words;
    const size_t column_words = tile.rows * w;
    for (size_t row = 0; row < tile.rows; row++) {
        word *c = prepared + row * w;
        for (size_t column = 0; column < tile.columns; column++)
            block_broadcast(spec, c + column * column_words,
                            tile.first + row * tile.row_stride + column * element_size(spec));
        product_sum constant;
        product_clear(spec, &constant);
        for (size_t column = 0; column < paired_columns(tile.rows, tile.columns); column += 2)
            product_add(spec, &constant, c + column * column_words,
                        c + (column + 1) * column_words);
        product_reduce(spec, c + tile.columns * column_words, &constant, FOR_THROUGHPUT);
    }
}

GF2N_INLINE void load_source(const gf2n_spec *spec, word *x, const uint8_t *source) {
    prefetch_ahead(source, block_size(spec));
    block_load(spec, x, source);
}

/* Taking two pairs at a time lets a three-way XOR add both products. It needs 32 registers. */
#if ISA_ADDS_THREE && GF2N_WORDS == 1
#define PAIRS_AT_ONCE 2
#else
#define PAIRS_AT_ONCE 1
#endif

/* Adds pairs of columns to the rows' sums, and their x0 x1 to the shared sum. */
GF2N_INLINE void add_column_pairs(const gf2n_spec *spec, product_sum *sums, product_sum *shared,
                                  const word *c, const uint8_t *const *sources, size_t at,
                                  size_t rows, size_t pairs) {
    word x[2 * PAIRS_AT_ONCE][GF2N_WORDS];
    GF2N_UNROLLED_FOR (size_t i = 0; i < 2 * pairs; i += 2) {
        load_source(spec, x[i], sources[i] + at);
        load_source(spec, x[i + 1], sources[i + 1] + at);
        product_add(spec, shared, x[i], x[i + 1]);
    }
    GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++) {
        GF2N_UNROLLED_FOR (size_t i = 0; i < 2 * pairs; i += 2) {
            word left[GF2N_WORDS];
            word right[GF2N_WORDS];
            block_add(spec, left, x[i], c + ((i + 1) * rows + row) * spec->words);
            block_add(spec, right, x[i + 1], c + (i * rows + row) * spec->words);
            product_add(spec, &sums[row], left, right);
        }
    }
}

GF2N_INLINE void carryless_rows(const gf2n_spec *spec, const gf2n_region_job *job, size_t rows) {
    const gf2n_region_job j = *job; /* a copy, which the stores below cannot alias */
    require_valid_job(job, block_size(spec));
    const size_t column_words = rows * spec->words;
    const size_t paired = paired_columns(rows, j.columns);

    for (size_t at = 0; at < j.size; at += block_size(spec)) {
        product_sum sums[GF2N_TILE_MAX_ROWS];
        product_sum shared;
        word x[GF2N_WORDS];
        product_clear(spec, &shared);
        GF2N_UNROLLED_FOR (size_t row = 0; row < GF2N_TILE_MAX_ROWS; row++)
            product_clear(spec, &sums[row]);

        const word *c = j.prepared;
        size_t column = 0;
        for (; PAIRS_AT_ONCE == 2 && column + 4 <= paired; column += 4, c += 4 * column_words)
            add_column_pairs(spec, sums, &shared, c, j.sources + column, at, rows, PAIRS_AT_ONCE);
        for (; column < paired; column += 2, c += 2 * column_words)
            add_column_pairs(spec, sums, &shared, c, j.sources + column, at, rows, 1);
        for (; column < j.columns; column++, c += column_words) {
            load_source(spec, x, j.sources[column] + at);
            GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++)
                product_add(spec, &sums[row], x, c + row * spec->words);
        }

        GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++) {
            product_merge(spec, &sums[row], &shared);
            product_reduce(spec, x, &sums[row], FOR_THROUGHPUT);
            if (rows > 1)
                block_add(spec, x, x, c + row * spec->words);
            prefetch_ahead(j.outputs[row] + at, block_size(spec));
            block_update(spec, j.outputs[row] + at, x, j.add);
        }
    }
}

#endif
