/* A Cauchy matrix on linear points, times regions, in O(n log n) products for each column.
 *
 * The points are cut into cosets of 2^t. Let P_c be the polynomial with the sources' values on the
 * coset c. By Lagrange's form, the sum over those sources of value / (y + point) is
 *     D_t / s_t(a + c) * P_c(y)    for y in another coset a, and
 *     P_c'(y)                      for y in c itself, where there is no source.
 * So each coset of sources takes an inverse transform, each coset of outputs a forward one, and
 * between them stands a small Cauchy matrix on the cosets. Any t gives the same result.
 */
#ifndef GF2N_FFT_PRODUCT_H
#define GF2N_FFT_PRODUCT_H

#include "fft/transform.h"

typedef struct gf2n_cauchy_product {
    gf2n_cauchy matrix; /* all of one list lies below all of the other */
    unsigned levels;    /* t */
    size_t output_cosets, source_cosets;
    size_t group;  /* how many cosets of a side go through that matrix at once */
    uint64_t cost; /* in products of a row; 0 if either list is empty */

    /* Set by gf2n_product_prepare. */
    const uint32_t *output_firsts, *source_firsts; /* of each coset */
    const uint8_t *factors; /* packed, source by source for each coset of outputs in turn */
    bool weighs_sources;    /* or else their weights are in the factors */
} gf2n_cauchy_product;

/* Chooses the cheapest cosets, of at most so many levels. Groups take more rows. It allocates
 * nothing. */
gf2n_cauchy_product gf2n_product_of(gf2n_cauchy matrix, unsigned most_levels, bool may_group);

/* Returns false if there is no memory. */
bool gf2n_product_prepare(gf2n_cauchy_product *p, gf2n_pool *pool, const gf2n_subspaces *s);

/* How many rows it works in. */
size_t gf2n_product_rows(const gf2n_cauchy_product *p);

/* On one strip. Every source is read before any output is written. */
void gf2n_product_run(const gf2n_cauchy_product *p, gf2n_transform *t, uint8_t *rows,
                      gf2n_strip_finder *find_output, gf2n_strip_finder *find_source,
                      gf2n_output_mode mode);

#endif
