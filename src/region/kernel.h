/* A region kernel multiplies a small matrix of coefficients by a column of source regions. It is
 * fused: it reads each source once for all the outputs, and writes each output once. */
#ifndef GF2N_REGION_KERNEL_H
#define GF2N_REGION_KERNEL_H

#include <gf2n/field.h>

#include "base/compiler.h"

enum {
    GF2N_TILE_MAX_ROWS = 4,
    GF2N_MOST_RUNNING_ROWS = 6, /* for the drop-in, which has no tiles */
    GF2N_MAX_COEFFICIENT_SIZE = 512,
    GF2N_PREPARED_ALIGNMENT = 64,
    GF2N_LINE_SIZE = 64,
    /* How far ahead to ask for the regions: for the first-level cache, and from memory. With twice
     * the first, Zen 4 reads memory at half the speed. */
    GF2N_CACHE_DISTANCE = 256,
    GF2N_MEMORY_DISTANCE = 2048,
    GF2N_LONGEST_STEP = 256, /* of a kernel that streams */
    GF2N_MAX_STREAMED_ROWS = 16
};

_Static_assert(GF2N_TILE_MAX_ROWS <= 4, "kernels choose their code by WITH_CONSTANT_UP_TO_4");

/* A rectangle of packed elements. */
typedef struct gf2n_tile {
    const uint8_t *first;
    size_t row_stride; /* in bytes */
    size_t rows, columns;
} gf2n_tile;

/* A rectangle of coefficients in a kernel's own form, wherever their owner keeps them. A kernel may
 * keep a term for each row in the column after the last, which it needs only for several columns.
 * So one column of a prepared tile is a prepared tile too. */
typedef struct gf2n_prepared_tile {
    const uint8_t *first;
    size_t row_stride, column_stride; /* in bytes */
    size_t rows, columns;
} gf2n_prepared_tile;

/* The last bytes that were made of a streamed output, which may not all be written yet. */
typedef struct gf2n_stage {
    _Alignas(GF2N_LINE_SIZE) uint8_t latest[GF2N_LINE_SIZE + GF2N_LONGEST_STEP];
} gf2n_stage;

typedef struct gf2n_region_job {
    gf2n_prepared_tile tile;
    const uint8_t *const *sources; /* one for each column */
    uint8_t *const *outputs;       /* one for each row; with one column, that may be its source */
    size_t source_offset;
    size_t size; /* of each, a whole number of elements */
    /* NULL, or one for each row, to stream. The job is then whole steps, and does not add. */
    gf2n_stage *stages;
    bool add; /* to what the outputs hold */
} gf2n_region_job;

typedef struct gf2n_region_kernel {
    const char *name;
    size_t coefficient_size; /* once prepared */
    /* Up to so many rows it is quicker than memory, and so gains by streaming its outputs. */
    size_t most_streamed_rows;

    /* Puts a tile in the form that run reads: prepared_size aligned bytes, as prepared_at lays
     * them out. */
    void (*prepare)(const gf2n_field *f, void *prepared, gf2n_tile tile);
    void (*run)(const gf2n_field *f, const gf2n_region_job *job);
} gf2n_region_kernel;

/* What an instruction set supplies for every field. */
typedef struct gf2n_plane_ops {
    unsigned needs;
    gf2n_region_kernel kernels[3]; /* by half the element's size; plain C has only the first */

    /* For one row of ones, in any field. It reads no coefficients, and its output may be a source.
     */
    gf2n_region_kernel sum;

    /* Other threads are sure to see what was streamed only after this. NULL without such stores. */
    void (*finish_streaming)(void);
} gf2n_plane_ops;

GF2N_INLINE void require_valid_job(const gf2n_region_job *job, size_t element_size) {
    GF2N_REQUIRE(job->tile.rows >= 1 && job->tile.rows <= GF2N_TILE_MAX_ROWS);
    GF2N_REQUIRE(job->tile.columns >= 1);
    GF2N_REQUIRE(job->size % element_size == 0);
    GF2N_REQUIRE(job->stages == NULL || (!job->add && job->size % GF2N_LONGEST_STEP == 0));
}

/* A kernel's own copy of a job, which its stores cannot alias, in the form that its loop needs. */
typedef struct running_job {
    const uint8_t *coefficients;
    const uint8_t *const *sources, *const *sources_end;
    uint8_t *outputs[GF2N_MOST_RUNNING_ROWS];
    size_t source_offset;
    gf2n_stage *stages;
    bool add;
} running_job;

GF2N_INLINE void start_job(running_job *running, const gf2n_region_job *job, size_t rows) {
    running->coefficients = job->tile.first;
    running->sources = job->sources;
    running->sources_end = job->sources + job->tile.columns;
    GF2N_UNROLLED_FOR (size_t row = 0; row < GF2N_TILE_MAX_ROWS; row++)
        running->outputs[row] = row < rows ? job->outputs[row] : NULL;
    running->source_offset = job->source_offset;
    running->stages = job->stages;
    running->add = job->add;
}

#define GF2N_PREPARED_SIZE(rows, columns, coefficient_size)                                        \
    (((size_t)(rows) * ((columns) + 1) * (coefficient_size) + GF2N_PREPARED_ALIGNMENT - 1) /       \
     GF2N_PREPARED_ALIGNMENT * GF2N_PREPARED_ALIGNMENT)

static inline size_t prepared_size(const gf2n_region_kernel *kernel, size_t rows, size_t columns) {
    return GF2N_PREPARED_SIZE(rows, columns, kernel->coefficient_size);
}

/* Column after column, which is the order in which kernels read them. */
static inline gf2n_prepared_tile prepared_at(const gf2n_region_kernel *kernel, const uint8_t *first,
                                             size_t rows, size_t columns) {
    return (gf2n_prepared_tile){.first = first,
                                .row_stride = kernel->coefficient_size,
                                .column_stride = rows * kernel->coefficient_size,
                                .rows = rows,
                                .columns = columns};
}

/* Whether a tile is laid out so. Only adding one column of single bytes takes others. */
GF2N_INLINE bool is_packed_tile(const gf2n_prepared_tile *tile, size_t coefficient_size) {
    return tile->row_stride == coefficient_size &&
           tile->column_stride == tile->rows * coefficient_size;
}

/* Asks for the `size` bytes that lie some way after p, and if they come from memory, for others
 * further on, as far as the second-level cache. They may be past the end of the region, so the
 * address is worked out as an integer. */
GF2N_INLINE void prefetch_ahead(const uint8_t *p, size_t size, bool is_from_memory) {
    /* NOLINTBEGIN(performance-no-int-to-ptr): see above */
    GF2N_UNROLLED_FOR (size_t line = 0; line < size; line += GF2N_LINE_SIZE) {
        GF2N_PREFETCH((const void *)((uintptr_t)p + GF2N_CACHE_DISTANCE + line), 3);
        if (is_from_memory)
            GF2N_PREFETCH((const void *)((uintptr_t)p + GF2N_MEMORY_DISTANCE + line), 2);
    }
    /* NOLINTEND(performance-no-int-to-ptr) */
}

#endif
