/* Matrices, as packed elements, row by row. The rules for every function are in gf2n.h. */
#ifndef GF2N_MATRIX_H
#define GF2N_MATRIX_H

#include <gf2n/field.h>

#ifdef __cplusplus
extern "C" {
#endif

/* These four take any field, and allocate. A matrix of more entries than this is LIMIT. */
#define GF2N_MATRIX_MAX_ENTRIES ((size_t)1 << 28)

/* dst = a * b, where a has rows by inner entries, and b has inner by columns. */
GF2N_API gf2n_status gf2n_matrix_mul(const gf2n_field *f, void *dst, const void *a, const void *b,
                                     size_t rows, size_t inner, size_t columns);

/* The inverse of a square matrix, or SINGULAR. */
GF2N_API gf2n_status gf2n_matrix_invert(const gf2n_field *f, void *dst, const void *a,
                                        size_t order);

/* Solves a * x = b, where a is square, and x and b have order by columns entries. SINGULAR if a has
 * no inverse, even where there are solutions: the echelon form finds those. */
GF2N_API gf2n_status gf2n_matrix_solve(const gf2n_field *f, void *x, const void *a, const void *b,
                                       size_t order, size_t columns);

/* Takes a to its reduced row echelon form, in place: the first nonzero entry of each row is 1 and
 * alone in its column, and rows of zeros come last. `rank` may be NULL. Variable time. */
GF2N_API gf2n_status gf2n_matrix_echelon_vartime(const gf2n_field *f, void *a, size_t *rank,
                                                 size_t rows, size_t columns);

/* Sets out[i] to the sum over j of matrix[i][j] * in[j], or adds that sum to it, over regions of
 * `size` bytes. This is what an erasure code does, on the same kernels, but it needs no object and
 * never allocates. It prepares the coefficients at each call, so for one matrix and many short
 * regions gf2n_erasure_new_matrix is faster.
 *
 * UNSUPPORTED unless the field's degree is a multiple of 8 and at most 128, and SIZE unless the
 * size is a whole number of elements. The outputs must not overlap each other or the matrix. One
 * may be exactly an input. That is slower, and in that case more than 1024 rows are LIMIT. */
GF2N_API gf2n_status gf2n_matrix_apply(const gf2n_field *f, uint8_t *const out[], size_t rows,
                                       const void *matrix, const uint8_t *const in[],
                                       size_t columns, size_t size, bool add);

#ifdef __cplusplus
}
#endif

#endif
