/* The fused kernel on the carry-less multiplier.
 *
 * Products are summed unreduced, so each output is reduced once however many sources it has. The
 * multiplier is then the bottleneck, and Winograd's pairing relieves it:
 *     x0 c0 + x1 c1 = (x0 + c1)(x1 + c0) + x0 x1 + c0 c1
 * where x0 x1 serves every output and c0 c1 is known in advance. Ten sources and four outputs take
 * 25 products in place of 40. Nothing here depends on what the coefficients are.
 *
 * A prepared coefficient is a block with it in every lane. The column after the last has each row's
 * sum of c0 c1.
 */
#ifndef GF2N_REGION_CARRYLESS_H
#define GF2N_REGION_CARRYLESS_H

#include "arith/arithmetic.h"
#include "region/stage.h"

_Static_assert(GF2N_WORDS > 2 || GF2N_WORDS * sizeof(word) <= GF2N_MAX_COEFFICIENT_SIZE,
               "the buffer of matrix.c holds prepared coefficients");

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

/* One block of each region: a whole one, or only the `size` bytes at their ends. */
typedef struct carryless_step {
    size_t at, size;
    bool is_whole, streams;
} carryless_step;

GF2N_INLINE void load_step(const gf2n_spec *spec, word *x, const uint8_t *p, carryless_step step) {
    if (step.is_whole)
        block_load(spec, x, p);
    else
        block_load_first(spec, x, p, step.size);
}

GF2N_INLINE void load_source(const gf2n_spec *spec, word *x, const running_job *job,
                             const uint8_t *source, carryless_step step) {
    source += job->source_offset + step.at;
    if (step.is_whole)
        prefetch_ahead(source, block_size(spec), step.streams);
    load_step(spec, x, source, step);
}

GF2N_INLINE void write_output(const gf2n_spec *spec, word *x, const running_job *job, size_t row,
                              carryless_step step) {
    uint8_t *output = job->outputs[row] + step.at;
    if (step.streams) {
        GF2N_REQUIRE(element_size(spec) == 8);
        stream_step(job, row, step.at, x, sizeof(word));
        return;
    }
    if (GF2N_UNLIKELY(job->add)) {
        word old[GF2N_WORDS];
        load_step(spec, old, output, step);
        block_add(spec, x, x, old);
    }
    if (step.is_whole) {
        prefetch_ahead(output, block_size(spec), false);
        block_store(spec, output, x);
    } else {
        block_store_first(spec, output, step.size, x);
    }
}

/* Taking two pairs at a time lets a three-way XOR add both products. It needs 32 registers. */
#if ISA_ADDS_THREE && GF2N_WORDS == 1
#define PAIRS_AT_ONCE 2
#else
#define PAIRS_AT_ONCE 1
#endif

/* Adds pairs of columns to the rows' sums, and their x0 x1 to the shared sum. */
GF2N_INLINE void add_column_pairs(const gf2n_spec *spec, product_sum *sums, product_sum *shared,
                                  const running_job *job, const word *c,
                                  const uint8_t *const *sources, carryless_step step, size_t rows,
                                  size_t pairs) {
    const size_t w = spec->words;
    word x[2 * PAIRS_AT_ONCE][GF2N_WORDS];
    GF2N_UNROLLED_FOR (size_t i = 0; i < 2 * pairs; i += 2) {
        load_source(spec, x[i], job, sources[i], step);
        load_source(spec, x[i + 1], job, sources[i + 1], step);
        product_add(spec, shared, x[i], x[i + 1]);
    }
    GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++) {
        GF2N_UNROLLED_FOR (size_t i = 0; i < 2 * pairs; i += 2) {
            word left[GF2N_WORDS];
            word right[GF2N_WORDS];
            block_add(spec, left, x[i], c + ((i + 1) * rows + row) * w);
            block_add(spec, right, x[i + 1], c + (i * rows + row) * w);
            product_add(spec, &sums[row], left, right);
        }
    }
}

GF2N_INLINE void add_lone_column(const gf2n_spec *spec, product_sum *sums, const running_job *job,
                                 size_t column, carryless_step step, size_t rows) {
    const word *c = (const word *)(const void *)job->coefficients + column * rows * spec->words;
    word x[GF2N_WORDS];
    load_source(spec, x, job, job->sources[column], step);
    GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++)
        product_add(spec, &sums[row], x, c + row * spec->words);
}

GF2N_INLINE void run_carryless_step(const gf2n_spec *spec, const running_job *job,
                                    carryless_step step, size_t rows) {
    static const word zeros[GF2N_TILE_MAX_ROWS * GF2N_WORDS];
    const size_t columns = (size_t)(job->sources_end - job->sources);
    const size_t paired = paired_columns(rows, columns);
    const size_t w = spec->words;
    const word *c = (const void *)job->coefficients;
    const word *constants = paired > 0 ? c + columns * rows * w : zeros;
    product_sum sums[GF2N_TILE_MAX_ROWS];
    product_sum shared;
    product_clear(spec, &shared);
    GF2N_UNROLLED_FOR (size_t row = 0; row < GF2N_TILE_MAX_ROWS; row++)
        product_clear(spec, &sums[row]);

    const uint8_t *const *sources = job->sources;
    for (; PAIRS_AT_ONCE == 2 && step.is_whole && sources < job->sources + (paired & ~(size_t)3);
         sources += 4, c += 4 * rows * w)
        add_column_pairs(spec, sums, &shared, job, c, sources, step, rows, PAIRS_AT_ONCE);
    for (; sources < job->sources + paired; sources += 2, c += 2 * rows * w)
        add_column_pairs(spec, sums, &shared, job, c, sources, step, rows, 1);
    for (size_t column = paired; column < columns; column++) {
        add_lone_column(spec, sums, job, column, step, rows);
        if (rows > 1)
            break; /* there is no other, but the compiler cannot tell */
    }

    GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++) {
        word x[GF2N_WORDS];
        product_merge(spec, &sums[row], &shared);
        product_reduce(spec, x, &sums[row], FOR_THROUGHPUT);
        if (rows > 1)
            block_add(spec, x, x, constants + row * w);
        write_output(spec, x, job, row, step);
    }
}

/* Takes the whole blocks. */
GF2N_INLINE void carryless_rows(const gf2n_spec *spec, const gf2n_region_job *job, bool streams,
                                size_t rows) {
    const size_t size = job->size;
    require_valid_job(job, element_size(spec));
    GF2N_REQUIRE(is_packed_tile(&job->tile, spec->words * sizeof(word)));
    running_job running;
    start_job(&running, job, rows);
    for (size_t at = 0; at + block_size(spec) <= size; at += block_size(spec))
        run_carryless_step(spec, &running,
                           (carryless_step){.at = at, .is_whole = true, .streams = streams}, rows);
}

/* The job's rows, in a form that tells the compiler their range. */
GF2N_INLINE size_t any_rows(const gf2n_region_job *job) {
    return 1 + (job->tile.rows - 1) % GF2N_TILE_MAX_ROWS;
}

/* Takes what is left. It is a single step, so one copy of the code serves every count of rows. */
GF2N_INLINE void carryless_end(const gf2n_spec *spec, const gf2n_region_job *job) {
    if (LANES == 1 || job->size % block_size(spec) == 0)
        return;
    const size_t size = job->size % block_size(spec);
    running_job running;
    start_job(&running, job, any_rows(job));
    run_carryless_step(spec, &running, (carryless_step){.at = job->size - size, .size = size},
                       any_rows(job));
}

#endif
