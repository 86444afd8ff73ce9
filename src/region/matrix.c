#include "region/matrix.h"

#include "base/secret.h"
#include "region/choice.h"

enum {
    MAX_CACHE_SIZE = 4 << 20,
    MAX_TILE_SIZE = 24 << 10, /* prepared; it shares the first-level cache with the data */
    /* With several tiles, all take their turn on one strip of the regions while it is in cache. */
    STRIP_SIZE = 16 << 10,
    COMPARED_STRIP_SIZE = 4 << 10
};

_Static_assert(GF2N_TILE_MAX_ROWS *(2 + 1) * GF2N_MAX_COEFFICIENT_SIZE <= MAX_TILE_SIZE,
               "the narrowest tile, of two columns, must fit its buffer");
_Static_assert(GF2N_MAX_STEP <= (int)COMPARED_STRIP_SIZE, "a strip holds at least one step");

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

/* The size of the parts when `total` is cut as evenly as possible into parts of at most `most`. */
static size_t even_share(size_t total, size_t most) {
    return total <= most ? GF2N_MAX(total, 1) : divide_up(total, divide_up(total, most));
}

static size_t step_of(const gf2n_region_matrix *t) {
    const size_t block = t->field->vector->lanes * t->field->element_size;
    return t->kernel->step != 0 ? t->kernel->step : block;
}

gf2n_region_matrix gf2n_region_matrix_of(const gf2n_field *f, gf2n_tile matrix) {
    gf2n_region_matrix t = {.field = f, .kernel = gf2n_best_region_kernel(f), .entries = matrix};
    t.tile_rows = even_share(matrix.rows, GF2N_TILE_MAX_ROWS);
    size_t most_columns = GF2N_TILE_MAX_COLUMNS;
    while (prepared_size(t.kernel, t.tile_rows, most_columns) > MAX_TILE_SIZE)
        most_columns -= 2;
    t.tile_columns = even_share(matrix.columns, most_columns);
    if (t.tile_columns < matrix.columns)
        t.tile_columns += t.tile_columns % 2; /* columns are cheaper in pairs */
    return t;
}

static gf2n_tile tile_at(const gf2n_region_matrix *t, size_t row, size_t column) {
    const gf2n_tile *m = &t->entries;
    return (gf2n_tile){.first = m->first + row * m->row_stride + column * t->field->element_size,
                       .row_stride = m->row_stride,
                       .rows = GF2N_MIN(t->tile_rows, m->rows - row),
                       .columns = GF2N_MIN(t->tile_columns, m->columns - column)};
}

static size_t slot_size(const gf2n_region_matrix *t) {
    return prepared_size(t->kernel, t->tile_rows, t->tile_columns);
}

/* The cache has a slot for each tile: one band of rows after another, left to right. */
static uint8_t *first_slot(const gf2n_region_matrix *t) {
    return aligned_within(t->cache, GF2N_PREPARED_ALIGNMENT);
}

gf2n_status gf2n_region_matrix_cache(gf2n_region_matrix *t) {
    const size_t tiles =
        divide_up(t->entries.rows, t->tile_rows) * divide_up(t->entries.columns, t->tile_columns);
    if (tiles == 0 || tiles > MAX_CACHE_SIZE / slot_size(t))
        return GF2N_OK;
    t->cache_size = tiles * slot_size(t) + GF2N_PREPARED_ALIGNMENT;
    t->cache = malloc(t->cache_size);
    if (t->cache == NULL)
        return GF2N_ERR_MEMORY;

    uint8_t *slot = first_slot(t);
    for (size_t row = 0; row < t->entries.rows; row += t->tile_rows)
        for (size_t column = 0; column < t->entries.columns;
             column += t->tile_columns, slot += slot_size(t))
            t->kernel->prepare(t->field, slot, tile_at(t, row, column));
    return GF2N_OK;
}

void gf2n_region_matrix_release(gf2n_region_matrix *t) {
    wipe_and_free(t->cache, t->cache_size);
    t->cache = NULL;
}

static uint8_t *region_at(gf2n_regions regions, size_t i, size_t at) {
    return region_pointer(regions, i) + regions.offset + at;
}

/* Runs what is left after the last whole step, on padded copies. */
static GF2N_NOINLINE void run_remainder(const gf2n_region_matrix *t, gf2n_region_job job, size_t at,
                                        size_t size) {
    enum { MOST = GF2N_TILE_MAX_COLUMNS + GF2N_TILE_MAX_ROWS };
    _Alignas(64) uint8_t copies[MOST * GF2N_MAX_STEP];
    const uint8_t *sources[GF2N_TILE_MAX_COLUMNS];
    uint8_t *outputs[GF2N_TILE_MAX_ROWS];
    uint8_t *const *real_outputs = job.outputs;

    job.size = step_of(t);
    const size_t used = (job.columns + job.rows) * job.size;
    GF2N_REQUIRE(used <= sizeof copies);
    memset(copies, 0, used);
    for (size_t i = 0; i < job.columns; i++)
        sources[i] = memcpy(copies + i * job.size, job.sources[i] + at, size);
    for (size_t i = 0; i < job.rows; i++) {
        outputs[i] = copies + (job.columns + i) * job.size;
        if (job.add)
            memcpy(outputs[i], real_outputs[i] + at, size);
    }
    job.sources = sources;
    job.outputs = outputs;
    t->kernel->run(t->field, &job);
    for (size_t i = 0; i < job.rows; i++)
        memcpy(real_outputs[i] + at, outputs[i], size);
}

static void run_tile(const gf2n_region_matrix *t, gf2n_region_job job) {
    const size_t remainder = job.size % step_of(t);
    job.size -= remainder;
    if (job.size > 0)
        t->kernel->run(t->field, &job);
    if (remainder > 0)
        run_remainder(t, job, job.size, remainder);
}

static GF2N_NOINLINE void prepare_and_run_tile(const gf2n_region_matrix *t, gf2n_tile tile,
                                               gf2n_region_job job) {
    _Alignas(GF2N_PREPARED_ALIGNMENT) uint8_t prepared[MAX_TILE_SIZE];
    GF2N_REQUIRE(prepared_size(t->kernel, tile.rows, tile.columns) <= sizeof prepared);
    t->kernel->prepare(t->field, prepared, tile);
    job.prepared = prepared;
    run_tile(t, job);
    wipe(prepared, prepared_size(t->kernel, tile.rows, tile.columns));
}

/* Applies the band of rows that starts at `row` to `size` bytes of the sources from `at`. */
static void run_band(const gf2n_region_matrix *t, size_t row, uint8_t *const *outputs,
                     gf2n_regions sources, size_t at, size_t size, bool add) {
    size_t slot =
        row == 0 ? 0 : row / t->tile_rows * divide_up(t->entries.columns, t->tile_columns);
    for (size_t column = 0; column < t->entries.columns; column += t->tile_columns, slot++) {
        const gf2n_tile tile = tile_at(t, row, column);
        const uint8_t *pointers[GF2N_TILE_MAX_COLUMNS];
        for (size_t i = 0; i < tile.columns; i++)
            pointers[i] = region_at(sources, column + i, at);
        gf2n_region_job job = {.rows = tile.rows,
                               .columns = tile.columns,
                               .sources = pointers,
                               .outputs = outputs,
                               .size = size,
                               .add = add || column > 0};
        if (t->cache != NULL) {
            job.prepared = first_slot(t) + slot * slot_size(t);
            run_tile(t, job);
        } else {
            prepare_and_run_tile(t, tile, job);
        }
    }
}

void gf2n_region_matrix_apply(const gf2n_region_matrix *t, gf2n_regions outputs,
                              gf2n_regions sources, size_t size, bool add) {
    const gf2n_tile *m = &t->entries;
    for (size_t row = 0; m->columns == 0 && size > 0 && !add && row < m->rows; row++)
        memset(region_at(outputs, row, 0), 0, size);

    /* Tiles that are prepared anew for each strip need longer strips to pay for that. */
    size_t strip = t->cache != NULL ? STRIP_SIZE : 4 * STRIP_SIZE;
    if (m->rows <= t->tile_rows && m->columns <= t->tile_columns)
        strip = size;
    else
        strip -= strip % step_of(t);

    for (size_t at = 0; at < size; at += strip) {
        for (size_t row = 0; row < m->rows; row += t->tile_rows) {
            uint8_t *pointers[GF2N_TILE_MAX_ROWS];
            for (size_t i = 0; i < GF2N_MIN(t->tile_rows, m->rows - row); i++)
                pointers[i] = region_at(outputs, row + i, at);
            run_band(t, row, pointers, sources, at, GF2N_MIN(strip, size - at), add);
        }
    }
}

uint64_t gf2n_region_matrix_differs(const gf2n_region_matrix *t, gf2n_regions expected,
                                    gf2n_regions sources, size_t size) {
    _Alignas(64) uint8_t computed[GF2N_TILE_MAX_ROWS][COMPARED_STRIP_SIZE];
    uint8_t *const pointers[GF2N_TILE_MAX_ROWS] = {computed[0], computed[1], computed[2],
                                                   computed[3]};
    const size_t strip = COMPARED_STRIP_SIZE - COMPARED_STRIP_SIZE % step_of(t);
    uint8_t difference = 0;
    for (size_t at = 0; at < size; at += strip) {
        const size_t length = GF2N_MIN(strip, size - at);
        for (size_t row = 0; row < t->entries.rows; row += t->tile_rows) {
            run_band(t, row, pointers, sources, at, length, false);
            for (size_t i = 0; i < GF2N_MIN(t->tile_rows, t->entries.rows - row); i++) {
                const uint8_t *stored = region_at(expected, row + i, at);
                for (size_t b = 0; b < length; b++)
                    /* NOLINTNEXTLINE(clang-analyzer-core.Undefined*): the kernel has written it */
                    difference |= computed[i][b] ^ stored[b];
            }
        }
    }
    return is_nonzero(difference);
}
