/* Gauss-Jordan elimination, a panel of columns at a time, so that nearly all of the work is matrix
 * products.
 *
 * The pivots are found on a copy of the panel, in which each column is an array. A row that lacks
 * its pivot gains one by the addition of a later row. For a secret matrix every later row is added,
 * under a mask that lets at most one through.
 */
#include "algebra/matrix.h"
#include "core/elements.h"

enum { PANEL_WIDTH = 16, STRIP_WORDS = 16 };

typedef struct elimination {
    const gf2n_field *field;
    size_t size;
    bool is_secret;
    bool skips_columns;         /* of a secret matrix, which makes public that they have no pivot */
    gf2n_grid rest;             /* every row, from the panel's first column */
    size_t rank;                /* so far, which is the row of the panel's first pivot */
    gf2n_grid panel;            /* its rows are the panel's columns, from that row down */
    size_t found;               /* pivots in the panel */
    size_t pivots[PANEL_WIDTH]; /* their columns */
    uint8_t *inverses;          /* of their values */
    uint8_t *factor;
    uint8_t *choice; /* an element for each row of the panel: 1 for the one to add, else 0 */
    uint64_t *masks; /* the same for each of its pivots, as all ones or zero */
    uint64_t is_singular;
} elimination;

static uint8_t *entry(const elimination *e, gf2n_grid m, size_t row, size_t column) {
    return grid_row(m, row) + column * e->size;
}

/* Brings a nonzero entry of a column to the next pivot's row, in the panel alone, or notes that
 * there is none. Returns whether to go on with that column. */
static bool raise_secret_pivot(elimination *e, size_t column) {
    const gf2n_field *f = e->field;
    const size_t row = e->found;
    const size_t below = e->panel.columns - row - 1;
    uint64_t *masks = e->masks + row * e->panel.columns + row + 1;
    uint64_t has_pivot = element_is_nonzero(f, entry(e, e->panel, column, row));
    gf2n_one(f, e->factor);
    for (size_t i = 0; i < below; i++) {
        const uint64_t nonzero = element_is_nonzero(f, entry(e, e->panel, column, row + 1 + i));
        masks[i] = secret_mask(nonzero & ~has_pivot);
        has_pivot |= nonzero;
        for (size_t at = 0; at < e->size; at++)
            e->choice[i * e->size + at] = e->factor[at] & (uint8_t)masks[i];
    }
    for (size_t later = column; later < e->panel.rows; later++) {
        uint8_t *top = entry(e, e->panel, later, row);
        gf2n_dot(f, e->factor, e->choice, top + e->size, below);
        gf2n_add(f, top, top, e->factor, 1);
    }
    e->is_singular |= has_pivot ^ 1;
    return !e->skips_columns || declassify(has_pivot != 0);
}

/* The sum stays in registers, and the strip in cache for every pivot. */
GF2N_INLINE void add_chosen_strips(const elimination *e, size_t at, size_t words,
                                   size_t word_size) {
    const size_t height = e->panel.columns;
    for (size_t i = 0; i < e->found; i++) {
        uint8_t *target = grid_row(e->rest, e->rank + i) + at;
        uint64_t sum[STRIP_WORDS];
        GF2N_UNROLLED_FOR (size_t w = 0; w < words; w++)
            sum[w] = load_le(target + 8 * w, word_size);
        for (size_t j = i + 1; j < height; j++) {
            const uint8_t *source = grid_row(e->rest, e->rank + j) + at;
            const uint64_t mask = e->masks[i * height + j];
            GF2N_UNROLLED_FOR (size_t w = 0; w < words; w++)
                sum[w] ^= load_le(source + 8 * w, word_size) & mask;
        }
        GF2N_UNROLLED_FOR (size_t w = 0; w < words; w++)
            store_le(target + 8 * w, word_size, sum[w]);
    }
}

/* Does to the matrix what that did to the panel. */
static void add_chosen_rows(const elimination *e) {
    const size_t size = e->rest.columns * e->size;
    size_t at = 0;
    for (; at + sizeof(uint64_t[STRIP_WORDS]) <= size; at += sizeof(uint64_t[STRIP_WORDS]))
        add_chosen_strips(e, at, STRIP_WORDS, 8);
    for (; at + 8 <= size; at += 8)
        add_chosen_strips(e, at, 1, 8);
    if (at < size)
        add_chosen_strips(e, at, 1, size - at);
}

/* Raises a pivot in both at once, and returns whether there is one. */
static bool raise_public_pivot(const elimination *e, size_t column) {
    const gf2n_field *f = e->field;
    const size_t row = e->found;
    size_t source = row;
    while (source < e->panel.columns && !element_is_nonzero(f, entry(e, e->panel, column, source)))
        source++;
    if (source == row || source == e->panel.columns)
        return source == row;
    uint8_t *target = grid_row(e->rest, e->rank + row);
    gf2n_add(f, target, target, grid_row(e->rest, e->rank + source), e->rest.columns);
    for (size_t later = column; later < e->panel.rows; later++)
        gf2n_add(f, entry(e, e->panel, later, row), entry(e, e->panel, later, row),
                 entry(e, e->panel, later, source), 1);
    return true;
}

/* Adding one column to another changes no pivot, so the copy is reduced by its columns. Those are
 * multiplied by each pivot in place of a division, which one batch of inversions then undoes. */
static void find_pivots(elimination *e) {
    const gf2n_field *f = e->field;
    for (size_t column = 0; column < e->panel.rows; column++)
        move_elements(f, grid_row(e->panel, column), 1, entry(e, e->rest, e->rank, column),
                      (ptrdiff_t)(e->rest.row_stride / e->size), e->panel.columns);
    uint8_t *values = e->inverses + (e->panel.rows + 1) * e->size;
    gf2n_one(f, e->inverses);
    e->found = 0;
    for (size_t column = 0; column < e->panel.rows && e->found < e->panel.columns; column++) {
        if (!(e->is_secret ? raise_secret_pivot(e, column) : raise_public_pivot(e, column)))
            continue;
        const size_t row = e->found++;
        const uint8_t *pivot = entry(e, e->panel, column, row);
        e->pivots[row] = column;
        memcpy(values + row * e->size, pivot, e->size);
        gf2n_mul(f, e->inverses + (row + 1) * e->size, e->inverses + row * e->size, pivot, 1);
        for (size_t later = column + 1; later < e->panel.rows; later++) {
            uint8_t *top = entry(e, e->panel, later, row);
            gf2n_scale(f, top + e->size, pivot, top + e->size, e->panel.columns - row - 1);
            gf2n_scale_add(f, top + e->size, top, pivot + e->size, e->panel.columns - row - 1);
        }
    }
    gf2n_div(f, e->inverses, e->inverses, values, e->found);
}

static void reduce_pivot_rows(const elimination *e) {
    for (size_t i = 0; i < e->found; i++) {
        uint8_t *row = grid_row(e->rest, e->rank + i);
        gf2n_scale(e->field, row, e->inverses + i * e->size, row, e->rest.columns);
        for (size_t other = e->rank; other < e->rank + e->found; other++)
            if (other != e->rank + i)
                gf2n_scale_add(e->field, grid_row(e->rest, other),
                               entry(e, e->rest, other, e->pivots[i]), row, e->rest.columns);
    }
}

/* Clears the pivots' columns in a run of other rows. The panel's room holds their factors. */
static void clear_columns(const elimination *e, gf2n_pool *work, size_t first, size_t rows) {
    if (rows == 0 || e->found == 0)
        return;
    const size_t stride = e->rest.row_stride;
    for (size_t i = 0; i < e->found; i++)
        move_elements(e->field, e->panel.first + i * e->size, (ptrdiff_t)e->found,
                      entry(e, e->rest, first, e->pivots[i]), (ptrdiff_t)(stride / e->size), rows);
    gf2n_add_matrix_product(
        e->field, work, (gf2n_grid){grid_row(e->rest, first), stride, rows, e->rest.columns},
        (gf2n_tile){e->panel.first, e->found * e->size, rows, e->found},
        (gf2n_tile){grid_row(e->rest, e->rank), stride, e->found, e->rest.columns});
}

static void eliminate(elimination *e, gf2n_pool *work) {
    const gf2n_pool_mark mark = gf2n_pool_here(work);
    const size_t rows = e->rest.rows;
    const size_t widest = GF2N_MIN(GF2N_MIN(PANEL_WIDTH, rows), e->rest.columns);
    e->size = e->field->element_size;
    e->panel.first = gf2n_pool_take(work, (uint64_t)rows * widest, e->size);
    e->factor = gf2n_pool_take(work, 2 + 2 * widest + (e->is_secret ? rows : 0), e->size);
    e->masks = e->is_secret ? gf2n_pool_take(work, rows * widest, sizeof *e->masks) : NULL;
    if (work->has_failed)
        return;
    e->inverses = e->factor + e->size;
    e->choice = e->inverses + (2 * widest + 1) * e->size;

    while (e->rank < rows && e->rest.columns > 0 && !work->has_failed) {
        const size_t height = rows - e->rank;
        e->panel = (gf2n_grid){e->panel.first, height * e->size, GF2N_MIN(widest, e->rest.columns),
                               height};
        find_pivots(e);
        if (e->is_secret)
            add_chosen_rows(e);
        reduce_pivot_rows(e);
        clear_columns(e, work, 0, e->rank);
        clear_columns(e, work, e->rank + e->found, height - e->found);
        e->rank += e->found;
        e->rest.first += e->panel.rows * e->size;
        e->rest.columns -= e->panel.rows;
    }
    gf2n_pool_rewind_to(work, mark);
}

size_t gf2n_reduce_rows_vartime(const gf2n_field *f, gf2n_pool *work, gf2n_grid m) {
    elimination e = {.field = f, .rest = m};
    eliminate(&e, work);
    return e.rank;
}

size_t gf2n_reduce_rows_public_pivots(const gf2n_field *f, gf2n_pool *work, gf2n_grid m) {
    elimination e = {.field = f, .rest = m, .is_secret = true, .skips_columns = true};
    eliminate(&e, work);
    return e.rank;
}

bool gf2n_reduce_rows(const gf2n_field *f, gf2n_pool *work, gf2n_grid m) {
    GF2N_REQUIRE(m.rows <= m.columns);
    elimination e = {.field = f, .rest = m, .is_secret = true};
    eliminate(&e, work);
    return declassify(e.is_singular == 0);
}
