/* Encoding and rebuilding by the transform, a strip at a time, in up to three Cauchy products:
 *
 * 1. The present data's part is taken out of as many parity shards as there is lost data.
 * 2. What is left gives the lost data, by the inverse that closed_form.h describes.
 * 3. The data gives the wanted parity. Encoding is this step alone.
 */
#ifndef GF2N_ERASURE_WIDE_H
#define GF2N_ERASURE_WIDE_H

#include "erasure/layout.h"
#include "erasure/stripe.h"
#include "fft/product.h"

typedef struct gf2n_wide {
    gf2n_layout layout;
    gf2n_cauchy_product remove_present, solve, encode;
    bool keeps_unwanted; /* step 3 needs lost data that has no buffer */

    /* Set by gf2n_wide_prepare. */
    const gf2n_subspaces *subspaces;
    gf2n_rows rows;
    const uint32_t *places; /* where step 3 finds each data shard, if some come from step 2 */
} gf2n_wide;

/* Chooses the steps that make `outputs` from `sources`, where `lost` is the data that those lack.
 * It allocates nothing. Step 2 is left without its weights. */
gf2n_wide gf2n_wide_of(const gf2n_layout *layout, const gf2n_cauchy *generator,
                       gf2n_point_list outputs, gf2n_point_list sources, gf2n_point_list lost);

/* In products of a byte by a coefficient. */
double gf2n_wide_cost(const gf2n_wide *w, size_t size);

/* A copy that is ready to run, or NULL if there is no memory. `outputs` is as above. */
const gf2n_wide *gf2n_wide_prepare(const gf2n_wide *w, gf2n_pool *pool, gf2n_point_list outputs);

/* 0 for a narrow code, which works on the stack. */
size_t gf2n_wide_scratch_size(const gf2n_wide *w, size_t size);

/* With GF2N_COMPARE, which only encoding takes, returns 1 if any output differs, else 0. */
uint64_t gf2n_wide_run(const gf2n_wide *w, const gf2n_stripe *stripe, size_t size, uint8_t *scratch,
                       gf2n_output_mode mode);

#endif
