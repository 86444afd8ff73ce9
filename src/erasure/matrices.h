/* The named coding matrices. */
#ifndef GF2N_ERASURE_MATRICES_H
#define GF2N_ERASURE_MATRICES_H

#include "erasure/code.h"

bool gf2n_matrix_suits(gf2n_matrix name, const gf2n_field *f);

/* Fills in code->rows, for code->name. */
gf2n_status gf2n_matrix_fill(gf2n_erasure *code);

/* All but ISAL_RS are generalized Cauchy matrices: the entry for parity shard p and data shard d
 * is a factor for p, times one for d, over point[p] + point[d]. This writes the k + m points, which
 * are distinct. */
void gf2n_matrix_points(const gf2n_erasure *code, uint8_t *points);

/* Multiplies each of `count` products by the sum of `point` and the matching one of `points`,
 * unless that is zero. `scratch` holds count elements. */
void gf2n_multiply_by_distances(const gf2n_field *f, uint8_t *products, const uint8_t *points,
                                size_t count, const uint8_t *point, uint8_t *scratch);

#endif
