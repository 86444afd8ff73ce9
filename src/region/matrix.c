#include "region/matrix.h"

#include "base/secret.h"
#include "region/choice.h"
#include "region/tiles.h"

enum {
    MAX_CACHE_SIZE = 4 << 20,
    MAX_TILE_COLUMNS = 32,
    MAX_TILE_SIZE = 24 << 10, /* prepared; it shares the first-level cache with the data */
    /* With several tiles, all take their turn on one strip of the regions while it is in cache. */
    STRIP_SIZE = 16 << 10,
    COMPARED_STRIP_SIZE = 4 << 10
};

_Static_assert(GF2N_PREPARED_SIZE(GF2N_TILE_MAX_ROWS, 2, GF2N_MAX_COEFFICIENT_SIZE) <=
                   MAX_TILE_SIZE,
               "the narrowest tile, of two columns, must fit its buffer");

static size_t divide_up(size_t a, size_t b) {
    return a <= b ? a > 0 : (a + b - 1) / b;
}

/* The size of the parts when `total` is cut as evenly as possible into parts of at most `most`. */
static size_t even_share(size_t total, size_t most) {
    return total <= most ? GF2N_MAX(total, 1) : divide_up(total, divide_up(total, most));
}

gf2n_region_matrix gf2n_region_matrix_of(const gf2n_field *f, gf2n_tile entries) {
    gf2n_region_matrix m = {.field = f, .kernel = gf2n_best_region_kernel(f), .entries = entries};
    m.tile_rows = even_share(entries.rows, GF2N_TILE_MAX_ROWS);
    size_t most_columns = MAX_TILE_COLUMNS;
    while (prepared_size(m.kernel, m.tile_rows, most_columns) > MAX_TILE_SIZE)
        most_columns -= 2;
    m.tile_columns = even_share(entries.columns, most_columns);
    if (m.tile_columns < entries.columns)
        m.tile_columns += m.tile_columns % 2; /* columns are cheaper in pairs */
    m.slot_size = prepared_size(m.kernel, m.tile_rows, m.tile_columns);
    return m;
}

void gf2n_region_matrix_notice_sum(gf2n_region_matrix *m) {
    const size_t size = m->field->element_size;
    if (m->entries.rows != 1)
        return;
    const symbol one = symbol_one(m->field);
    for (size_t i = 0; i < m->entries.columns; i++)
        if (!symbols_equal(load_symbol(m->entries.first + i * size, size), one))
            return;
    m->kernel = &gf2n_plane_ops_of(m->field)->sum;
}

static size_t columns_in_tile(const gf2n_region_matrix *m, size_t column) {
    return GF2N_MIN(m->tile_columns, m->entries.columns - column);
}

static void prepare_tile(const gf2n_region_matrix *m, uint8_t *prepared, size_t row,
                         size_t column) {
    const size_t size = m->field->element_size;
    uint8_t made[GF2N_TILE_MAX_ROWS * MAX_TILE_COLUMNS * GF2N_MAX_SYMBOL_SIZE];
    gf2n_tile tile = {made, m->entries.row_stride, rows_in_band(m, row),
                      columns_in_tile(m, column)};
    if (m->make_entries != NULL) {
        tile.row_stride = tile.columns * size;
        m->make_entries(m->context, made, row, tile.rows, column, tile.columns);
    } else {
        tile.first = m->entries.first + row * tile.row_stride + column * size;
    }
    m->kernel->prepare(m->field, prepared, tile);
}

static size_t tiles_in_band(const gf2n_region_matrix *m) {
    return divide_up(m->entries.columns, m->tile_columns);
}

/* The bytes that all the slots take, or 0 if that is more than `most`. */
static size_t slots_size(const gf2n_region_matrix *m, size_t most) {
    const size_t bands = divide_up(m->entries.rows, m->tile_rows);
    const size_t tiles = tiles_in_band(m);
    return bands > most || tiles > most || (uint64_t)bands * tiles * m->slot_size > most
               ? 0
               : bands * tiles * m->slot_size;
}

static void fill_slots(gf2n_region_matrix *m, uint8_t *slot) {
    const gf2n_tile *all = &m->entries;
    m->slots = slot;
    for (size_t row = 0; row < all->rows; row += m->tile_rows)
        for (size_t column = 0; column < all->columns;
             column += m->tile_columns, slot += m->slot_size)
            prepare_tile(m, slot, row, column);
    if (all->rows <= m->tile_rows && all->columns <= m->tile_columns) {
        m->only_tile = prepared_at(m->kernel, m->slots, all->rows, all->columns);
        m->short_size =
            all->rows <= m->kernel->most_streamed_rows ? GF2N_LEAST_STREAMED / all->rows : SIZE_MAX;
    }
}

bool gf2n_region_matrix_can_cache(const gf2n_region_matrix *m) {
    return slots_size(m, MAX_CACHE_SIZE) > 0;
}

bool gf2n_region_matrix_cache(gf2n_region_matrix *m, gf2n_pool *pool) {
    const size_t size = slots_size(m, MAX_CACHE_SIZE);
    uint8_t *slots = size > 0 ? gf2n_pool_take(pool, size, 1) : NULL;
    if (slots != NULL)
        fill_slots(m, slots);
    return !pool->has_failed;
}

static GF2N_NOINLINE void prepare_and_run(const gf2n_region_matrix *m, size_t row, size_t column,
                                          gf2n_region_job *job) {
    _Alignas(GF2N_PREPARED_ALIGNMENT) uint8_t prepared[MAX_TILE_SIZE];
    const size_t size = prepared_size(m->kernel, job->tile.rows, job->tile.columns);
    GF2N_REQUIRE(size <= sizeof prepared);
    prepare_tile(m, prepared, row, column);
    job->tile.first = prepared;
    m->kernel->run(m->field, job);
    wipe(prepared, size);
}

/* Each form has a loop of its own. */
GF2N_INLINE void gather_regions(const uint8_t **list, gf2n_regions regions, size_t first,
                                size_t count) {
    for (size_t i = 0; regions.pointers != NULL && i < count; i++)
        list[i] = regions.pointers[regions.index[first + i]];
    for (size_t i = 0; regions.pointers == NULL && i < count; i++)
        list[i] = region_pointer(regions, first + i);
}

void gf2n_run_band(const gf2n_region_matrix *m, size_t row, const gf2n_regions *sources, size_t at,
                   gf2n_band_work work) {
    const bool is_plain_list = sources->pointers != NULL && sources->index == NULL;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a tile has at least one row */
    size_t slot = row == 0 ? 0 : row / m->tile_rows * tiles_in_band(m);
    for (size_t column = 0; column < m->entries.columns; column += m->tile_columns, slot++) {
        const size_t columns = columns_in_tile(m, column);
        const uint8_t *gathered[MAX_TILE_COLUMNS];
        if (!is_plain_list)
            gather_regions(gathered, *sources, column, columns);
        const uint8_t *prepared = m->slots != NULL ? m->slots + slot * m->slot_size : NULL;
        gf2n_region_job job = {
            .tile = prepared_at(m->kernel, prepared, rows_in_band(m, row), columns),
            .sources =
                is_plain_list ? (const uint8_t *const *)sources->pointers + column : gathered,
            .outputs = work.outputs,
            .source_offset = at,
            .size = work.size,
            .stages = work.stages != NULL ? work.stages + row : NULL,
            .add = work.add || column > 0};
        if (prepared != NULL)
            m->kernel->run(m->field, &job);
        else
            prepare_and_run(m, row, column, &job);
    }
}

void gf2n_run_strip(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                    const gf2n_regions *sources, size_t at, gf2n_band_work work) {
    uint8_t *pointers[GF2N_TILE_MAX_ROWS];
    work.outputs = pointers;
    for (size_t row = 0; row < m->entries.rows; row += m->tile_rows) {
        for (size_t i = 0; i < rows_in_band(m, row); i++)
            pointers[i] = region_at(outputs, row + i, at);
        gf2n_run_band(m, row, sources, at, work);
    }
}

static void apply_by_strips(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                            const gf2n_regions *sources, size_t size, bool add) {
    if (m->slots != NULL && !add && gf2n_should_stream(m, outputs, size)) {
        gf2n_stream(m, outputs, sources, size);
        return;
    }
    /* Tiles that are prepared anew for each strip need longer strips to pay for that. */
    const size_t most = m->slots != NULL ? STRIP_SIZE : 4 * STRIP_SIZE;
    const size_t strip = m->short_size > 0 || size <= most ? size : strip_within(m, most);
    for (size_t at = 0; at < size; at += strip)
        gf2n_run_strip(m, outputs, sources, at,
                       (gf2n_band_work){.size = GF2N_MIN(strip, size - at), .add = add});
}

/* A small matrix without slots gets them on the stack, for this call. */
static GF2N_NOINLINE void prepare_and_apply(gf2n_region_matrix m, const gf2n_regions *outputs,
                                            const gf2n_regions *sources, size_t size, bool add) {
    _Alignas(GF2N_PREPARED_ALIGNMENT) uint8_t slots[MAX_TILE_SIZE];
    fill_slots(&m, slots);
    apply_by_strips(&m, outputs, sources, size, add);
    wipe(slots, slots_size(&m, sizeof slots));
}

void gf2n_region_matrix_apply(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                              const gf2n_regions *sources, size_t size, bool add) {
    if (size == 0)
        return;
    for (size_t row = 0; m->entries.columns == 0 && !add && row < m->entries.rows; row++)
        memset(region_at(outputs, row, 0), 0, size);
    if (m->slots == NULL && slots_size(m, MAX_TILE_SIZE) > 0)
        prepare_and_apply(*m, outputs, sources, size, add);
    else
        apply_by_strips(m, outputs, sources, size, add);
}

void gf2n_region_matrix_add_column(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                                   size_t column, const uint8_t *source, size_t size) {
    if (m->slots == NULL || size > STRIP_SIZE || size == 0) {
        /* Preparing one column is little beside so much work, and it brings strips. */
        gf2n_tile entries = m->entries;
        entries.first += column * m->field->element_size;
        entries.columns = 1;
        const gf2n_region_matrix alone = gf2n_region_matrix_of(m->field, entries);
        const gf2n_regions sources = read_only_regions(&source);
        gf2n_region_matrix_apply(&alone, outputs, &sources, size, true);
        return;
    }
    const size_t tile = column < m->tile_columns ? 0 : column / m->tile_columns;
    size_t slot = tile;
    for (size_t row = 0; row < m->entries.rows; row += m->tile_rows, slot += tiles_in_band(m)) {
        uint8_t *band[GF2N_TILE_MAX_ROWS];
        for (size_t i = 0; outputs->pointers == NULL && i < rows_in_band(m, row); i++)
            band[i] = region_pointer(*outputs, row + i);
        add_column_of_tile(
            m, prepared_at(m->kernel, m->slots + slot * m->slot_size, rows_in_band(m, row), 1),
            outputs->pointers != NULL ? outputs->pointers + row : band,
            column - tile * m->tile_columns, source, size);
    }
}

uint64_t gf2n_region_matrix_differs(const gf2n_region_matrix *m, const gf2n_regions *expected,
                                    const gf2n_regions *sources, size_t size) {
    _Alignas(64) uint8_t computed[GF2N_TILE_MAX_ROWS][COMPARED_STRIP_SIZE];
    uint8_t *pointers[GF2N_TILE_MAX_ROWS];
    for (size_t i = 0; i < GF2N_TILE_MAX_ROWS; i++)
        pointers[i] = computed[i];
    const size_t strip = strip_within(m, COMPARED_STRIP_SIZE);
    uint8_t difference = 0;
    for (size_t at = 0; at < size; at += strip) {
        const size_t length = GF2N_MIN(strip, size - at);
        for (size_t row = 0; row < m->entries.rows; row += m->tile_rows) {
            gf2n_run_band(m, row, sources, at,
                          (gf2n_band_work){.outputs = pointers, .size = length});
            for (size_t i = 0; i < rows_in_band(m, row); i++) {
                const uint8_t *stored = region_at(expected, row + i, at);
                for (size_t b = 0; b < length; b++)
                    /* NOLINTNEXTLINE(clang-analyzer-core.Undefined*): the kernel has written it */
                    difference |= computed[i][b] ^ stored[b];
            }
        }
    }
    return is_nonzero(difference);
}
