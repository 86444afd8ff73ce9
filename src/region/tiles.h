/* What the ways of applying a region matrix share. */
#ifndef GF2N_REGION_TILES_H
#define GF2N_REGION_TILES_H

#include "region/matrix.h"

typedef struct gf2n_band_work {
    uint8_t *const *outputs;
    size_t size;
    gf2n_stage *stages; /* for all the rows of the matrix, or NULL */
    bool add;
} gf2n_band_work;

/* A band is the tiles of as many rows as a kernel takes. This applies the one that starts at `row`
 * to the sources from `at`. */
void gf2n_run_band(const gf2n_region_matrix *m, size_t row, const gf2n_regions *sources, size_t at,
                   gf2n_band_work work);

/* Applies every band so, each to its own outputs from `at`. */
void gf2n_run_strip(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                    const gf2n_regions *sources, size_t at, gf2n_band_work work);

static inline size_t rows_in_band(const gf2n_region_matrix *m, size_t row) {
    return GF2N_MIN(m->tile_rows, m->entries.rows - row);
}

static inline uint8_t *region_at(const gf2n_regions *regions, size_t i, size_t at) {
    return region_pointer(*regions, i) + at;
}

/* The longest strip of at most `most` bytes that is whole elements and whole cache lines. */
static inline size_t strip_within(const gf2n_region_matrix *m, size_t most) {
    size_t unit = m->field->element_size;
    while (unit % GF2N_LINE_SIZE != 0)
        unit *= 2;
    GF2N_REQUIRE(unit <= most);
    return most - most % unit;
}

/* Whether the kernel streams so many rows, and finishes each in one pass. */
bool gf2n_can_stream(const gf2n_region_matrix *m);

/* Whether to write the outputs past the caches: they are unlikely to be in one, the CPU can, and
 * the kernel is quick enough to gain by it. */
bool gf2n_should_stream(const gf2n_region_matrix *m, const gf2n_regions *outputs, size_t size);

/* outputs = matrix * sources, written so. */
void gf2n_stream(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                 const gf2n_regions *sources, size_t size);

/* Smaller outputs never stream: they would stay in a core's own cache, for whoever reads them next.
 */
enum { GF2N_LEAST_STREAMED = 2 << 20 };

#endif
