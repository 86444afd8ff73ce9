/* The named coding matrices. All but ISAL_RS are Cauchy matrices with their rows and columns
 * scaled. */
#ifndef GF2N_ERASURE_MATRICES_H
#define GF2N_ERASURE_MATRICES_H

#include "erasure/code.h"

bool gf2n_is_default_16(const gf2n_field *f);
bool gf2n_matrix_suits(gf2n_matrix name, const gf2n_field *f);

/* Sets the points' values and the weights of a matrix that has its lists. Returns false if there is
 * no memory. */
bool gf2n_describe_matrix(gf2n_cauchy *matrix, gf2n_pool *pool, gf2n_matrix name);

void gf2n_fill_as_isal_rs(const gf2n_field *f, uint8_t *rows, size_t k, size_t m);

#endif
