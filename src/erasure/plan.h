/* Solving for a loss. */
#ifndef GF2N_ERASURE_PLAN_H
#define GF2N_ERASURE_PLAN_H

#include "erasure/code.h"

struct gf2n_erasure_plan {
    gf2n_coder rebuilder;
    gf2n_pool pool;
};

/* Which shards a plan is for: those marked, or else those that have a buffer. */
typedef struct gf2n_wish {
    const bool *marked;
    const gf2n_stripe *buffers;
} gf2n_wish;

/* Fills in a plan that is zeroed or used, for shards of this size, or if it is 0 of any. The plan
 * needs its pool released even after a failure. `work` is rewound first. */
gf2n_status gf2n_make_plan(gf2n_erasure_plan *plan, gf2n_pool *work, const gf2n_erasure *code,
                           const bool present[], gf2n_wish wanted, size_t size);

/* Checks the arguments of a rebuild, and makes its plan so. */
gf2n_status gf2n_plan_rebuild(gf2n_erasure_plan *plan, const gf2n_erasure *code,
                              const gf2n_stripe *stripe, const bool present[], size_t size);

#endif
