/* Solving for a loss with any matrix, which may be secret. */
#ifndef GF2N_ERASURE_SOLVE_H
#define GF2N_ERASURE_SOLVE_H

#include "erasure/code.h"

/* Gives a coder that has its outputs the sources and the matrix for them. What it keeps comes from
 * `pool`. Fails with SINGULAR or MEMORY. */
gf2n_status gf2n_solve_any_matrix(gf2n_coder *c, gf2n_pool *pool, gf2n_pool *work,
                                  const gf2n_erasure *code, const bool present[]);

#endif
