/* A matrix of any size, applied to regions of any length. It is cut into tiles that a fused kernel
 * can take. Encoding, rebuilding and the syndromes of `correct` all go through this. */
#ifndef GF2N_REGION_MATRIX_H
#define GF2N_REGION_MATRIX_H

#include "core/ops.h"
#include "region/kernel.h"

typedef struct gf2n_region_matrix {
    const gf2n_field *field;
    const gf2n_region_kernel *kernel;
    gf2n_tile entries; /* not owned */
    size_t tile_rows, tile_columns;
    /* Every tile, prepared. Without this, each is prepared on the stack when its turn comes. */
    uint8_t *cache;
    size_t cache_size;
} gf2n_region_matrix;

/* Region i starts at pointers[index[i]] + offset, or at pointers[i] + offset if index is NULL. */
typedef struct gf2n_regions {
    uint8_t *const *pointers;
    const uint32_t *index;
    size_t offset;
} gf2n_regions;

/* Without the offset. */
static inline uint8_t *region_pointer(gf2n_regions regions, size_t i) {
    return regions.pointers[regions.index != NULL ? regions.index[i] : i];
}

/* Allocates nothing. */
gf2n_region_matrix gf2n_region_matrix_of(const gf2n_field *f, gf2n_tile matrix);

/* Prepares the tiles once for many uses, unless they would take too much memory. */
gf2n_status gf2n_region_matrix_cache(gf2n_region_matrix *t);
void gf2n_region_matrix_release(gf2n_region_matrix *t);

/* outputs = matrix * sources, or outputs += that. */
void gf2n_region_matrix_apply(const gf2n_region_matrix *t, gf2n_regions outputs,
                              gf2n_regions sources, size_t size, bool add);

/* 1 if `expected` differs anywhere from matrix * sources, else 0. In constant time. */
uint64_t gf2n_region_matrix_differs(const gf2n_region_matrix *t, gf2n_regions expected,
                                    gf2n_regions sources, size_t size);

#endif
