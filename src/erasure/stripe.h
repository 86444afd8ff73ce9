/* Where a call's shards lie, in whichever form the caller gave them. */
#ifndef GF2N_ERASURE_STRIPE_H
#define GF2N_ERASURE_STRIPE_H

#include "region/matrix.h"

/* A shard that is read is region `shard` of `in`. One that is made, or compared with what would be
 * made, is region `shard - first_out` of `out`. Neither has an index. */
typedef struct gf2n_stripe {
    gf2n_regions in, out;
    size_t first_out;
} gf2n_stripe;

/* These last to the end of the block. On short shards, copying one would show. */
#define LISTED_STRIPE(shards) (&(gf2n_stripe){.in.pointers = (shards), .out.pointers = (shards)})
#define STRIPE_OF(sources, outputs, first) (&(gf2n_stripe){sources, outputs, first})

static inline bool stripe_is_given(const gf2n_stripe *s) {
    return regions_are_given(s->in) && regions_are_given(s->out);
}

static inline uint8_t *shard_in(const gf2n_stripe *s, size_t shard) {
    return region_pointer(s->in, shard);
}

static inline uint8_t *shard_out(const gf2n_stripe *s, size_t shard) {
    return region_pointer(s->out, shard - s->first_out);
}

#endif
