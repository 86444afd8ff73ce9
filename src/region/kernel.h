/* A fused kernel: it multiplies a small matrix of coefficients by a column of source regions,
 * reading each source once for all the outputs and writing each output once. */
#ifndef GF2N_REGION_KERNEL_H
#define GF2N_REGION_KERNEL_H

#include <gf2n/field.h>

#include "base/compiler.h"

enum {
    GF2N_TILE_MAX_ROWS = 4,
    GF2N_TILE_MAX_COLUMNS = 32,
    GF2N_MAX_STEP = 256,
    GF2N_MAX_COEFFICIENT_SIZE = 512,
    GF2N_PREPARED_ALIGNMENT = 64,
    GF2N_PREFETCH_DISTANCE = 256
};

/* A rectangle of packed elements. */
typedef struct gf2n_tile {
    const uint8_t *first;
    size_t row_stride; /* in bytes */
    size_t rows, columns;
} gf2n_tile;

typedef struct gf2n_region_job {
    const void *prepared;
    size_t rows, columns;
    const uint8_t *const *sources; /* one for each column */
    uint8_t *const *outputs;       /* one for each row; an output may be a source */
    size_t size;                   /* of each, a whole number of steps */
    bool add;                      /* to what the outputs hold */
} gf2n_region_job;

typedef struct gf2n_region_kernel {
    const char *name;
    unsigned needs;          /* CPU features */
    size_t step;             /* bytes; 0 stands for one block of the handle's vector ops */
    size_t coefficient_size; /* once prepared */

    /* Puts a tile in the form that run reads, in prepared_size aligned bytes. */
    void (*prepare)(const gf2n_field *f, void *prepared, gf2n_tile tile);
    void (*run)(const gf2n_field *f, const gf2n_region_job *job);
} gf2n_region_kernel;

GF2N_INLINE void require_valid_job(const gf2n_region_job *job, size_t step) {
    GF2N_REQUIRE(job->rows >= 1 && job->rows <= GF2N_TILE_MAX_ROWS);
    GF2N_REQUIRE(job->columns >= 1 && job->columns <= GF2N_TILE_MAX_COLUMNS);
    GF2N_REQUIRE(job->size % step == 0);
}

/* There is room for one more column, which a kernel may use for a constant term. */
static inline size_t prepared_size(const gf2n_region_kernel *kernel, size_t rows, size_t columns) {
    const size_t size = rows * (columns + 1) * kernel->coefficient_size;
    return (size + GF2N_PREPARED_ALIGNMENT - 1) / GF2N_PREPARED_ALIGNMENT * GF2N_PREPARED_ALIGNMENT;
}

/* Asks for the `size` bytes that a kernel will reach soon after p. They may lie past the end of
 * the region, so the address is worked out as an integer. */
GF2N_INLINE void prefetch_ahead(const uint8_t *p, size_t size) {
#ifdef __GNUC__
    GF2N_UNROLLED_FOR (size_t line = 0; line < size; line += 64)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): see above */
        __builtin_prefetch((const void *)((uintptr_t)p + GF2N_PREFETCH_DISTANCE + line));
#else
    (void)p, (void)size;
#endif
}

#endif
