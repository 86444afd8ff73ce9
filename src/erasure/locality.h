/* Choosing the parity that mends a loss from the fewest shards, for a matrix that may be secret. */
#ifndef GF2N_ERASURE_LOCALITY_H
#define GF2N_ERASURE_LOCALITY_H

#include "erasure/code.h"

/* For a code that has its entries. NULL if there is no memory. */
const uint32_t *gf2n_weigh_rows(const gf2n_erasure *code, gf2n_pool *pool);

typedef struct gf2n_offers {
    const uint32_t *shards;
    size_t count, lone_count;
} gf2n_offers;

/* Lists the present parity shards, in the order in which a solver should take them. First come the
 * lone ones: for each wanted data shard, the lightest row that holds it and no other lost one.
 * Those are independent, so the solver keeps them all, and each such shard then comes from its row
 * alone. Only that choice is made public, as it is by what the plan reads. The pool may fail. */
gf2n_offers gf2n_offer_parity(const gf2n_erasure *code, gf2n_pool *work, const bool present[],
                              gf2n_point_list lost, gf2n_point_list wanted);

#endif
