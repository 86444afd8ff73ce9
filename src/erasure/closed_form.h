/* Solving a Cauchy code for a loss, with no elimination. The loss is public.
 *
 * Let E be the points of the lost data, and R those of as many present parity shards. Let
 *     r(y) = product over E of (y + e) / product over R of (y + p),
 * less any factor that is zero. By partial fractions, every absent shard is a sum over the present
 * data and R, with the entries r(s) / (r(o) (o + s)). That is a Cauchy matrix again. A code's own
 * weights multiply r at its data and divide it at its parity.
 *
 * With R all the present parity, the same r(s) are the weights of the parity checks.
 */
#ifndef GF2N_ERASURE_CLOSED_FORM_H
#define GF2N_ERASURE_CLOSED_FORM_H

#include "erasure/code.h"

/* Packs r at each query whose shard is present, and 1 / r at the others. Returns false if there is
 * no memory. */
bool gf2n_loss_weights(const gf2n_erasure *code, gf2n_pool *work, uint8_t *weights,
                       const bool present[], gf2n_point_list lost, gf2n_point_list parity,
                       gf2n_point_list queries);

/* Gives a coder that has its outputs the sources and the methods for them. They are for shards of
 * this size, or if it is 0 of any. What it keeps comes from `pool`. Returns false if there is no
 * memory. At least k shards must be present. */
bool gf2n_solve_in_closed_form(gf2n_coder *c, gf2n_pool *pool, gf2n_pool *work,
                               const gf2n_erasure *code, const bool present[], size_t size);

#endif
