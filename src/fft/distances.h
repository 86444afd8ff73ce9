/* Products of the distances between points, in variable time. The closed forms for a Cauchy matrix
 * rest on them. */
#ifndef GF2N_FFT_DISTANCES_H
#define GF2N_FFT_DISTANCES_H

#include "fft/subspaces.h"

/* For each query q, packs the product of q + s over the set's points s other than q. Returns false
 * if there is no memory. */
bool gf2n_distance_products(gf2n_pool *work, uint8_t *products, const gf2n_points *points,
                            gf2n_point_list set, gf2n_point_list queries);

/* The same for linear points, in time that grows as n log^2 n with their count, whatever the lists.
 */
bool gf2n_distance_products_by_tree(gf2n_pool *work, uint8_t *products, const gf2n_points *points,
                                    const gf2n_subspaces *s, gf2n_point_list set,
                                    gf2n_point_list queries);

#endif
