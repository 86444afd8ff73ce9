/* A matrix of any size, applied to regions of any length. It is cut into tiles that a region kernel
 * can take. Encoding, rebuilding and the syndromes of `correct` all go through this. */
#ifndef GF2N_REGION_MATRIX_H
#define GF2N_REGION_MATRIX_H

#include "base/pool.h"
#include "core/symbol.h"
#include "region/kernel.h"

/* Packs a rectangle of a matrix's entries, row by row. */
typedef void gf2n_entry_maker(const void *context, uint8_t *dst, size_t row, size_t rows,
                              size_t column, size_t columns);

typedef struct gf2n_region_matrix {
    const gf2n_field *field;
    const gf2n_region_kernel *kernel;
    gf2n_tile entries; /* not owned */
    /* If this is set, entries come from it when they are needed, and entries.first is NULL. */
    gf2n_entry_maker *make_entries;
    const void *context;
    size_t tile_rows, tile_columns, slot_size;
    /* Every tile, prepared, in a slot of its own: one band of rows after another, left to right.
     * If this is NULL, tiles are prepared on the stack at each use. */
    const uint8_t *slots;
    /* Where one prepared tile is the whole matrix: that tile, and the size below which a call is
     * one job of the kernel and no more. Else that size is 0. */
    gf2n_prepared_tile only_tile;
    size_t short_size;
} gf2n_region_matrix;

/* Region i starts at pointers[j], or without pointers at first + j * stride. Here j is index[i], or
 * i if there is no index. */
typedef struct gf2n_regions {
    uint8_t *const *pointers;
    const uint32_t *index;
    uint8_t *first;
    size_t stride;
} gf2n_regions;

static inline bool regions_are_given(gf2n_regions regions) {
    return regions.pointers != NULL || regions.first != NULL;
}

/* Lists of regions have one type, though sources are never written. */
static inline gf2n_regions read_only_regions(const uint8_t *const *pointers) {
    gf2n_regions regions = {0};
    memcpy(&regions.pointers, &pointers, sizeof pointers);
    return regions;
}

/* They count as not given if they would overlap, or pass the size of any object. Regions of no
 * bytes need no buffer, and get an address that is never used. */
static inline gf2n_regions strided_regions(const uint8_t *first, size_t stride, size_t count,
                                           size_t size) {
    static const uint8_t nowhere;
    gf2n_regions regions = {0};
    if (count == 0 || size == 0)
        first = &nowhere;
    else if (count > 1 &&
             (stride < size || size > PTRDIFF_MAX || stride > (PTRDIFF_MAX - size) / (count - 1)))
        first = NULL;
    else
        regions.stride = stride;
    memcpy(&regions.first, &first, sizeof first);
    return regions;
}

/* Those from region `count` on, of regions that have no index. */
static inline gf2n_regions regions_after(gf2n_regions regions, size_t count) {
    if (regions.pointers != NULL)
        regions.pointers += count;
    else
        regions.first += count * regions.stride;
    return regions;
}

static inline uint8_t *region_pointer(gf2n_regions regions, size_t i) {
    const size_t j = regions.index != NULL ? regions.index[i] : i;
    return regions.pointers != NULL ? regions.pointers[j] : regions.first + j * regions.stride;
}

/* Whether none of the first count regions is NULL. Those of no bytes may be. */
static inline bool regions_exist(gf2n_regions regions, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++)
        if (GF2N_UNLIKELY(region_pointer(regions, i) == NULL))
            return size == 0;
    return true;
}

static inline bool has_region_kernels(const gf2n_field *f) {
    return f->spec->degree % 8 == 0 && f->element_size <= GF2N_MAX_SYMBOL_SIZE;
}

/* The usual sizes of an element need no division, which would show on short regions. */
static inline gf2n_status check_region_size(const gf2n_field *f, size_t size) {
    const size_t unit = f->element_size;
    if (size > PTRDIFF_MAX)
        return GF2N_ERR_ARGUMENT;
    const size_t excess = (unit & (unit - 1)) == 0 ? size & (unit - 1) : size % unit;
    return excess == 0 ? GF2N_OK : GF2N_ERR_SIZE;
}

/* Allocates nothing. */
gf2n_region_matrix gf2n_region_matrix_of(const gf2n_field *f, gf2n_tile entries);

/* Before it is cached: spares it the products if it is one row of ones. Its entries are public. */
void gf2n_region_matrix_notice_sum(gf2n_region_matrix *m);

/* Whether its tiles take little enough memory to keep. */
bool gf2n_region_matrix_can_cache(const gf2n_region_matrix *m);

/* If so, prepares them once for many uses. Returns false if there is no memory. */
bool gf2n_region_matrix_cache(gf2n_region_matrix *m, gf2n_pool *pool);

/* outputs = matrix * sources, or outputs += that. No output may be a source. */
void gf2n_region_matrix_apply(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                              const gf2n_regions *sources, size_t size, bool add);

/* The same where an output may be a source. For over 1024 rows that does nothing, and is false. */
bool gf2n_region_matrix_apply_anywhere(const gf2n_region_matrix *m, uint8_t *const out[],
                                       const uint8_t *const in[], size_t size, bool add);

/* outputs += one column of the matrix * source. Its entries must be stored, and the outputs
 * have no index. */
void gf2n_region_matrix_add_column(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                                   size_t column, const uint8_t *source, size_t size);

/* The same two for plain lists, with the short way inlined: on small shards its cost shows. */

GF2N_INLINE void region_matrix_apply(const gf2n_region_matrix *m, uint8_t *const *outputs,
                                     uint8_t *const *sources, size_t size) {
    if (size > 0 && size < m->short_size)
        m->kernel->run(m->field, &(gf2n_region_job){.tile = m->only_tile,
                                                    .sources = (const uint8_t *const *)sources,
                                                    .outputs = outputs,
                                                    .size = size});
    else
        gf2n_region_matrix_apply(m, &(gf2n_regions){.pointers = outputs},
                                 &(gf2n_regions){.pointers = sources}, size, false);
}

GF2N_INLINE void add_column_of_tile(const gf2n_region_matrix *m, gf2n_prepared_tile tile,
                                    uint8_t *const *outputs, size_t column, const uint8_t *source,
                                    size_t size) {
    tile.first += column * tile.column_stride;
    tile.columns = 1;
    m->kernel->run(
        m->field,
        &(gf2n_region_job){
            .tile = tile, .sources = &source, .outputs = outputs, .size = size, .add = true});
}

GF2N_INLINE void region_matrix_add_column(const gf2n_region_matrix *m, uint8_t *const *outputs,
                                          size_t column, const uint8_t *source, size_t size) {
    if (size > 0 && m->short_size > 0)
        add_column_of_tile(m, m->only_tile, outputs, column, source, size);
    else
        gf2n_region_matrix_add_column(m, &(gf2n_regions){.pointers = outputs}, column, source,
                                      size);
}

/* 1 if `expected` differs anywhere from matrix * sources, else 0. In constant time. */
uint64_t gf2n_region_matrix_differs(const gf2n_region_matrix *m, const gf2n_regions *expected,
                                    const gf2n_regions *sources, size_t size);

#endif
