/* The public functions on matrices. Each works on a copy, so a failure writes nothing, and a result
 * may take the place of an operand. */
#include "algebra/matrix.h"

#include <gf2n/matrix.h>

#include "core/elements.h"

typedef struct argument {
    const void *entries;
    size_t rows, columns;
} argument;

static gf2n_status check(const gf2n_field *f, const argument *matrices, size_t count) {
    if (f == NULL)
        return GF2N_ERR_ARGUMENT;
    for (const argument *m = matrices; m < matrices + count; m++)
        if (m->rows > 0 && m->columns > GF2N_MATRIX_MAX_ENTRIES / m->rows)
            return GF2N_ERR_LIMIT;
    for (const argument *m = matrices; m < matrices + count; m++)
        if (!holds_elements(f, m->entries, m->rows * m->columns))
            return GF2N_ERR_ARGUMENT;
    return GF2N_OK;
}

/* Zeroed. It has no rows if there is no memory. Rows that lie a power of two apart would push each
 * other out of the cache, so long ones are padded. */
static gf2n_grid take_grid(const gf2n_field *f, gf2n_pool *work, size_t rows, size_t columns) {
    const size_t size = f->element_size;
    const size_t width = columns + (columns * size % 512 == 0 ? 1 + 127 / size : 0);
    uint8_t *entries = gf2n_pool_take(work, (uint64_t)rows * width, size);
    if (entries == NULL)
        return (gf2n_grid){0};
    clear_elements(f, entries, rows * width);
    return (gf2n_grid){entries, width * size, rows, columns};
}

static void copy_rows(const gf2n_field *f, gf2n_grid dst, size_t first, const uint8_t *a,
                      size_t columns) {
    for (size_t row = 0; row < dst.rows && columns > 0; row++)
        copy_elements(f, grid_row(dst, row) + first * f->element_size,
                      a + row * columns * f->element_size, columns);
}

/* Copies out the columns from `first`, unless something went wrong, and releases the pool. */
static gf2n_status finish(const gf2n_field *f, gf2n_pool *work, gf2n_status status, uint8_t *dst,
                          gf2n_grid result, size_t first) {
    const size_t size = (result.columns - first) * f->element_size;
    if (work->has_failed)
        status = GF2N_ERR_MEMORY;
    for (size_t row = 0; status == GF2N_OK && size > 0 && row < result.rows; row++)
        memcpy(dst + row * size, grid_row(result, row) + first * f->element_size, size);
    gf2n_pool_release(work);
    return status;
}

gf2n_status gf2n_matrix_mul(const gf2n_field *f, void *dst, const void *a, const void *b,
                            size_t rows, size_t inner, size_t columns) {
    const gf2n_status status =
        check(f, (argument[]){{dst, rows, columns}, {a, rows, inner}, {b, inner, columns}}, 3);
    if (status != GF2N_OK || rows == 0 || columns == 0)
        return status;
    gf2n_pool work = {0};
    const gf2n_grid product = take_grid(f, &work, rows, columns);
    if (inner > 0 && !work.has_failed)
        gf2n_add_matrix_product(f, &work, product,
                                (gf2n_tile){a, inner * f->element_size, rows, inner},
                                (gf2n_tile){b, columns * f->element_size, inner, columns});
    return finish(f, &work, GF2N_OK, dst, product, 0);
}

/* With no b, that is the identity. */
static gf2n_status solve(const gf2n_field *f, uint8_t *x, const uint8_t *a, const uint8_t *b,
                         size_t order, size_t columns) {
    if (order == 0)
        return GF2N_OK;
    gf2n_pool work = {0};
    const gf2n_grid both = take_grid(f, &work, order, order + columns);
    copy_rows(f, both, 0, a, order);
    if (b != NULL)
        copy_rows(f, both, order, b, columns);
    for (size_t row = 0; b == NULL && row < both.rows && row < columns; row++)
        gf2n_one(f, grid_row(both, row) + (order + row) * f->element_size);
    const bool is_solved = gf2n_reduce_rows(f, &work, both);
    return finish(f, &work, is_solved ? GF2N_OK : GF2N_ERR_SINGULAR, x, both, order);
}

gf2n_status gf2n_matrix_invert(const gf2n_field *f, void *dst, const void *a, size_t order) {
    const gf2n_status status = check(f, (argument[]){{dst, order, order}, {a, order, order}}, 2);
    return status != GF2N_OK ? status : solve(f, dst, a, NULL, order, order);
}

gf2n_status gf2n_matrix_solve(const gf2n_field *f, void *x, const void *a, const void *b,
                              size_t order, size_t columns) {
    const gf2n_status status =
        check(f, (argument[]){{x, order, columns}, {a, order, order}, {b, order, columns}}, 3);
    return status != GF2N_OK ? status : solve(f, x, a, b, order, columns);
}

gf2n_status gf2n_matrix_echelon_vartime(const gf2n_field *f, void *a, size_t *rank, size_t rows,
                                        size_t columns) {
    gf2n_status status = check(f, &(argument){a, rows, columns}, 1);
    size_t found = 0;
    if (status == GF2N_OK && rows > 0 && columns > 0) {
        gf2n_pool work = {0};
        const gf2n_grid copy = take_grid(f, &work, rows, columns);
        copy_rows(f, copy, 0, a, columns);
        found = gf2n_reduce_rows_vartime(f, &work, copy);
        status = finish(f, &work, GF2N_OK, a, copy, 0);
    }
    if (status == GF2N_OK && rank != NULL)
        *rank = found;
    return status;
}
