/* Matrices, as packed elements, row by row. The rules for every function are in gf2n.h. */
#ifndef GF2N_MATRIX_H
#define GF2N_MATRIX_H

#include <gf2n/field.h>

#ifdef __cplusplus
extern "C" {
#endif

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
