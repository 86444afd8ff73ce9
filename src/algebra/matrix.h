/* Matrices inside the library. Whatever takes a pool leaves it as it found it, or failed. */
#ifndef GF2N_ALGEBRA_MATRIX_H
#define GF2N_ALGEBRA_MATRIX_H

#include "region/matrix.h"

/* A rectangle of packed elements that may be written. */
typedef struct gf2n_grid {
    uint8_t *first;
    size_t row_stride; /* in bytes */
    size_t rows, columns;
} gf2n_grid;

static inline uint8_t *grid_row(gf2n_grid m, size_t row) {
    return m.first + row * m.row_stride;
}

/* sum += a * b. None is empty, and the sum overlaps neither of the others. */
void gf2n_add_matrix_product(const gf2n_field *f, gf2n_pool *work, gf2n_grid sum, gf2n_tile a,
                             gf2n_tile b);

/* These take a matrix with no stray high bits to its reduced row echelon form. This returns the
 * rank. */
size_t gf2n_reduce_rows_vartime(const gf2n_field *f, gf2n_pool *work, gf2n_grid m);

/* The same in a time that depends only on which columns have pivots. */
size_t gf2n_reduce_rows_public_pivots(const gf2n_field *f, gf2n_pool *work, gf2n_grid m);

/* This expects the square at its left to be invertible, and returns whether it was. */
bool gf2n_reduce_rows(const gf2n_field *f, gf2n_pool *work, gf2n_grid m);

#endif
