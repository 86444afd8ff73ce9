/* The named coding matrices. Most are Cauchy matrices with their rows and columns scaled. */
#ifndef GF2N_ERASURE_MATRICES_H
#define GF2N_ERASURE_MATRICES_H

#include "erasure/code.h"

bool gf2n_is_default_16(const gf2n_field *f);
bool gf2n_matrix_suits(gf2n_matrix name, const gf2n_field *f);

/* ISAL_RS is one only as far as RAID-6 goes. */
static inline bool is_cauchy_matrix(gf2n_matrix name, size_t m) {
    return name != GF2N_MATRIX_ISAL_RS || m <= 2;
}

/* Sets the points' values and the weights of a matrix that has its lists. Returns false if there is
 * no memory. */
bool gf2n_describe_matrix(gf2n_cauchy *matrix, gf2n_pool *pool, gf2n_matrix name);

void gf2n_fill_as_isal_rs(const gf2n_field *f, uint8_t *rows, size_t k, size_t m);
void gf2n_fill_as_local(const gf2n_field *f, uint8_t *rows, size_t k, size_t groups, size_t global);

#endif
