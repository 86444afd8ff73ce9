/* A matrix times the rows of another is what the fused kernels do. They must prepare each entry of
 * the first, which short rows do not repay, and not every field has them. */
#include "algebra/matrix.h"
#include "core/elements.h"

enum {
    LEAST_FUSED_COLUMNS = 16,
    /* Every band of the sum reads so much of each row of b, which must stay in cache. */
    CACHED_SIZE = 256 << 10,
    LEAST_STRIP_SIZE = 4 << 10,
    LEAST_DOT_LENGTH = 16
};

static void add_fused(const gf2n_field *f, gf2n_grid sum, gf2n_tile a, gf2n_tile b) {
    const size_t size = f->element_size;
    const size_t strip = GF2N_MIN(b.columns, LEAST_STRIP_SIZE / size) * size;
    const size_t depth = CACHED_SIZE / strip;
    for (size_t row = 0; row < b.rows; row += depth) {
        const size_t count = GF2N_MIN(depth, b.rows - row);
        const gf2n_region_matrix m = gf2n_region_matrix_of(
            f, (gf2n_tile){a.first + row * size, a.row_stride, a.rows, count});
        for (size_t at = 0; at < b.columns * size; at += strip) {
            const size_t length = GF2N_MIN(strip, b.columns * size - at);
            const gf2n_regions to =
                strided_regions(sum.first + at, sum.row_stride, sum.rows, length);
            const gf2n_regions from =
                strided_regions(b.first + row * b.row_stride + at, b.row_stride, count, length);
            gf2n_region_matrix_apply(&m, &to, &from, length, true);
        }
    }
}

/* A dot product reduces only once. */
static void add_dots(const gf2n_field *f, gf2n_pool *work, gf2n_grid sum, gf2n_tile a,
                     gf2n_tile b) {
    const size_t size = f->element_size;
    const size_t width = GF2N_MIN(b.columns, 1 + CACHED_SIZE / size / b.rows);
    uint8_t *columns = gf2n_pool_take(work, (uint64_t)width * b.rows, size);
    uint8_t *dots = gf2n_pool_take(work, width, size);
    for (size_t first = 0; first < b.columns && !work->has_failed; first += width) {
        const size_t count = GF2N_MIN(width, b.columns - first);
        for (size_t j = 0; j < count; j++)
            move_elements(f, columns + j * b.rows * size, 1, b.first + (first + j) * size,
                          (ptrdiff_t)(b.row_stride / size), b.rows);
        for (size_t i = 0; i < sum.rows; i++) {
            uint8_t *row = grid_row(sum, i) + first * size;
            for (size_t j = 0; j < count; j++)
                gf2n_dot(f, dots + j * size, a.first + i * a.row_stride,
                         columns + j * b.rows * size, b.rows);
            gf2n_add(f, row, row, dots, count);
        }
    }
}

static void add_scaled_rows(const gf2n_field *f, gf2n_grid sum, gf2n_tile a, gf2n_tile b) {
    for (size_t i = 0; i < sum.rows; i++)
        for (size_t j = 0; j < b.rows; j++)
            gf2n_scale_add(f, grid_row(sum, i), a.first + i * a.row_stride + j * f->element_size,
                           b.first + j * b.row_stride, b.columns);
}

void gf2n_add_matrix_product(const gf2n_field *f, gf2n_pool *work, gf2n_grid sum, gf2n_tile a,
                             gf2n_tile b) {
    GF2N_REQUIRE(sum.rows == a.rows && a.columns == b.rows && b.columns == sum.columns);
    const gf2n_pool_mark mark = gf2n_pool_here(work);
    if (has_region_kernels(f) && b.columns >= LEAST_FUSED_COLUMNS)
        add_fused(f, sum, a, b);
    else if (b.rows >= b.columns || (b.rows >= LEAST_DOT_LENGTH && f->element_size > 2))
        add_dots(f, work, sum, a, b);
    else
        add_scaled_rows(f, sum, a, b);
    gf2n_pool_rewind_to(work, mark);
}
