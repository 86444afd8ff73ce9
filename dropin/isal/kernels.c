/* Compiled for each instruction set that has byte maps.
 *
 * A coefficient's table ends with its byte map. For shuffles that is the whole of it, and is the
 * documented pair of nibble tables. GFNI's map and plain C's take 8 bytes. */
#include "kernels.h"

#include "cpu/cpu.h"
#include "isal.h"
#include "region/sum.h"

enum { MAP_AT = ISAL_TABLE_SIZE - sizeof(byte_map) };

static void make_table(uint8_t c, uint8_t *table) {
    const byte_map map = byte_map_from(scaling_columns(ISAL_MODULUS, c));
    memset(table, 0, ISAL_TABLE_SIZE);
    table[ISAL_COEFFICIENT_AT] = c;
    memcpy(table + MAP_AT, &map, sizeof map);
}

GF2N_INLINE running_job job_of(const uint8_t *tables, uint8_t *const *sources, size_t count,
                               uint8_t *const *outputs, size_t rows) {
    running_job job = {.coefficients = tables,
                       .sources = (const uint8_t *const *)sources,
                       .sources_end = (const uint8_t *const *)sources + count};
    GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++)
        job.outputs[row] = outputs[row];
    return job;
}

GF2N_INLINE plane_step step_of(size_t k, size_t rows) {
    return (plane_step){.size = 1,
                        .sets = 1,
                        .rows = rows,
                        .row_stride = k * ISAL_TABLE_SIZE,
                        .column_stride = ISAL_TABLE_SIZE,
                        .is_whole = true};
}

/* Six rows' sums leave room for only one set, unless there are 32 vector registers. */
GF2N_INLINE size_t sets_for(size_t rows) {
    return rows < 6 || GF2N_VECTOR_BYTES == 64 ? most_sets(1, rows) : 1;
}

/* Five or six rows leave no register for an output's address, or for each row's offset in the
 * tables. So they go as two runs of three, and where there are 16 vector registers, a term at a
 * time. */
GF2N_INLINE void run_tall_step(const running_job *job, uint8_t *const *parity, size_t at,
                               plane_step step) {
    const size_t passes = !ISA_ADDS_THREE && step.sets > 1 ? BYTE_MAP_TERMS : 1;
    plane_sums sums;
    GF2N_UNROLLED_FOR (size_t i = 0; i < step.rows * step.sets; i++)
        sums[i / step.sets][i % step.sets] = (bytes){0};
    const uint8_t *runs[2] = {job->coefficients, job->coefficients + 3 * step.row_stride};
    const uint8_t *const *source = job->sources;
    do {
        __asm__("" : "+r"(runs[0]), "+r"(runs[1]));
        if (!step.skips_prefetch)
            prefetch_ahead(*source + at, step_size(step), false);
        GF2N_UNROLLED_FOR (size_t term = 0; term < passes; term++) {
            bytes x[MAX_PLANES];
            __asm__ volatile("" ::: "memory"); /* or the first pass's loads stay in registers */
            load_planes(x, *source + at, step);
            GF2N_UNROLLED_FOR (size_t i = 0; i < step.rows * step.sets; i++) {
                const size_t row = i / step.sets;
                const size_t v = i % step.sets;
                const byte_map *map = (const void *)(runs[row / 3] + row % 3 * step.row_stride);
                sums[row][v] ^=
                    passes > 1 ? byte_map_term(map, x[v], term) : byte_map_apply(map, x[v]);
                for (size_t done = 0; v + 1 == step.sets && done <= v; done++)
                    GF2N_VECTOR_BARRIER(sums[row][done]);
            }
        }
        runs[0] += step.column_stride;
        runs[1] += step.column_stride;
    } while (++source < job->sources_end);
    write_sums(parity, at, sums, false, step);
}

GF2N_INLINE void run_step(const running_job *job, uint8_t *const *parity, size_t at,
                          plane_step step) {
    if (step.rows > GF2N_TILE_MAX_ROWS)
        run_tall_step(job, parity, at, step);
    else
        run_plane_step(job, at, step);
}

/* Takes the bytes from `at`, of at least a vector's worth in all. The last vector overlaps. */
GF2N_INLINE void encode_vectors(size_t size, size_t k, const uint8_t *tables, uint8_t *const *data,
                                uint8_t *const *parity, size_t at, size_t rows) {
    const running_job job = job_of(tables + MAP_AT, data, k, parity, rows);
    plane_step step = step_of(k, rows);
    step.skips_prefetch = true;
    for (; at < size; at += sizeof(bytes))
        run_step(&job, parity, GF2N_MIN(at, size - sizeof(bytes)), step);
}

GF2N_INLINE void encode_part(size_t size, size_t k, const uint8_t *tables, uint8_t *const *data,
                             uint8_t *const *parity, size_t rows) {
    const running_job job = job_of(tables + MAP_AT, data, k, parity, rows);
    plane_step step = step_of(k, rows);
    step.is_whole = false;
    step.skips_prefetch = true;
    if (size == 1) { /* a constant, which spares each load its branches */
        step.length = 1;
        run_step(&job, parity, 0, step);
    } else {
        step.length = size;
        run_step(&job, parity, 0, step);
    }
}

/* Returns where what it leaves starts. The last step may overlap, but not if the size is whole
 * vectors: there ISA-L lets an output be a source, which must then be read only once. */
GF2N_INLINE size_t encode_steps(size_t size, size_t k, const uint8_t *tables, uint8_t *const *data,
                                uint8_t *const *parity, size_t rows, size_t sets, bool prefetches) {
    const running_job job = job_of(tables + MAP_AT, data, k, parity, rows);
    plane_step step = step_of(k, rows);
    step.sets = sets;
    step.skips_prefetch = !prefetches;
    const size_t last = size - step_size(step);
    const size_t end = size - (sets > 1 ? sizeof(bytes) : 0);
    for (size_t at = 0;; at = last) {
        do {
            run_step(&job, parity, at, step);
            at += step_size(step);
        } while (at <= last);
        if (at >= end || size % sizeof(bytes) == 0)
            return at;
    }
}

/* Prefetches do little for a short shard, and with few rows they hold up its loads. */
GF2N_INLINE size_t encode_best_steps(size_t size, size_t k, const uint8_t *tables,
                                     uint8_t *const *data, uint8_t *const *parity, size_t rows) {
    enum { MOST_UNFETCHED = 4 << 10 };
    const size_t sets = sets_for(rows);
    if (sets > 2 && size < sets * sizeof(bytes))
        return encode_steps(size, k, tables, data, parity, rows, 2, false);
    if (rows <= GF2N_TILE_MAX_ROWS && size <= MOST_UNFETCHED)
        return encode_steps(size, k, tables, data, parity, rows, sets, false);
    return encode_steps(size, k, tables, data, parity, rows, sets, sets > 1);
}

GF2N_INLINE void update_part(size_t size, size_t k, const uint8_t *column, const uint8_t *data,
                             uint8_t *const *parity, size_t rows) {
    const size_t stride = k * ISAL_TABLE_SIZE;
    if (size == 1)
        add_byte_column_to_rows(column + MAP_AT, stride, data, parity, 1, rows);
    else
        add_byte_column_to_rows(column + MAP_AT, stride, data, parity,
                                GF2N_MIN(size, sizeof(bytes) - 1), rows);
}

#define ENCODER(name)                                                                              \
    static GF2N_NOINLINE void name(size_t size, size_t k, const uint8_t *tables,                   \
                                   uint8_t *const *data, uint8_t *const *parity)

#define DEFINE_ROWS(rows)                                                                          \
    ENCODER(encode_part_##rows) {                                                                  \
        encode_part(size, k, tables, data, parity, rows);                                          \
    }                                                                                              \
    static GF2N_NOINLINE void encode_vectors_##rows(size_t size, size_t k, const uint8_t *tables,  \
                                                    uint8_t *const *data, uint8_t *const *parity,  \
                                                    size_t at) {                                   \
        encode_vectors(size, k, tables, data, parity, at, rows);                                   \
    }                                                                                              \
    ENCODER(encode_steps_##rows) {                                                                 \
        const size_t at = encode_best_steps(size, k, tables, data, parity, rows);                  \
        if (at < size)                                                                             \
            encode_vectors_##rows(size, k, tables, data, parity, at);                              \
    }                                                                                              \
    ENCODER(encode_##rows) {                                                                       \
        if (size >= GF2N_MIN(sets_for(rows), 2) * sizeof(bytes))                                   \
            encode_steps_##rows(size, k, tables, data, parity);                                    \
        else if (size >= sizeof(bytes))                                                            \
            encode_vectors_##rows(size, k, tables, data, parity, 0);                               \
        else                                                                                       \
            encode_part_##rows(size, k, tables, data, parity);                                     \
    }                                                                                              \
    static GF2N_NOINLINE void update_part_##rows(size_t size, size_t k, const uint8_t *column,     \
                                                 const uint8_t *data, uint8_t *const *parity) {    \
        update_part(size, k, column, data, parity, rows);                                          \
    }                                                                                              \
    static void update_##rows(size_t size, size_t k, const uint8_t *column, const uint8_t *data,   \
                              uint8_t *const *parity) {                                            \
        if (size >= sizeof(bytes))                                                                 \
            add_byte_column_to_rows(column + MAP_AT, k * ISAL_TABLE_SIZE, data, parity, size,      \
                                    rows);                                                         \
        else                                                                                       \
            update_part_##rows(size, k, column, data, parity);                                     \
    }

DEFINE_ROWS(1)
DEFINE_ROWS(2)
DEFINE_ROWS(3)
DEFINE_ROWS(4)
DEFINE_ROWS(5)
DEFINE_ROWS(6)

/* ISA-L writes a product or a sum past the caches at any size, which makes short ones slow. Long
 * ones gain by it. */
GF2N_INLINE bool should_stream(const uint8_t *output, size_t size) {
    enum { LEAST_STREAMED = 32 << 10 };
    return ISA_STREAMS && size >= LEAST_STREAMED && (uintptr_t)output % sizeof(bytes) == 0;
}

GF2N_INLINE void put_vector(uint8_t *p, bytes a, bool streams) {
#if ISA_STREAMS
    if (streams) {
        bytes_stream(p, a);
        return;
    }
#endif
    (void)streams;
    bytes_store(p, a);
}

GF2N_INLINE void finish_if(bool streams) {
#if ISA_STREAMS
    if (streams)
        finish_streaming();
#endif
    (void)streams;
}

static void scale(size_t size, const uint8_t *table, const uint8_t *data, uint8_t *product) {
    const bool streams = should_stream(product, size);
    byte_map map;
    memcpy(&map, table + MAP_AT, sizeof map);
    size_t at = 0;
    for (; size - at >= sizeof(bytes); at += sizeof(bytes))
        put_vector(product + at, byte_map_apply(&map, bytes_load(data + at)), streams);
    if (sizeof(bytes) > 32 && at < size)
        word_store_first(product + at, size - at,
                         (word)byte_map_apply(&map, (bytes)word_load_first(data + at, size - at)));
    finish_if(streams);
}

static GF2N_NOINLINE void stream_sum(size_t size, size_t count, uint8_t *const *regions) {
    const running_job job = job_of(NULL, regions, count, regions + count, 1);
    const plane_step step = {.size = 1, .sets = SUMMED_VECTORS, .rows = 1, .is_whole = true};
    size_t at = 0;
    for (; size - at >= step_size(step); at += step_size(step)) {
        plane_sums sums;
        add_sources(sums[0], &job, at, step);
        GF2N_UNROLLED_FOR (size_t v = 0; v < step.sets; v++)
            put_vector(job.outputs[0] + at + v * sizeof(bytes), sums[0][v], true);
    }
    finish_if(true);
    sum_from(&job, at, size);
}

static void sum(size_t size, size_t count, uint8_t *const *regions) {
    const running_job job = job_of(NULL, regions, count, regions + count, 1);
    if (should_stream(regions[count], size))
        stream_sum(size, count, regions);
    else
        sum_from(&job, 0, size);
}

const isal_kernels GF2N_PASTE(isal_, kernels, _, GF2N_ISA) = {
    .needs = GF2N_ISA_NEEDS,
    .misalignment = _Alignof(byte_map) - 1,
    .make_table = make_table,
    .encode = {encode_1, encode_2, encode_3, encode_4, encode_5, encode_6},
    .update = {update_1, update_2, update_3, update_4, update_5, update_6},
    .scale = scale,
    .sum = sum,
};
