/* Finds which shards are wrong at one position.
 *
 * The present shards form a generalized Reed-Solomon code. With r of them to spare, the syndromes
 *     S_t = sum over present shards of weight * point^t * symbol,    t < r
 * are zero for a codeword, and so depend on the errors alone. The first 2e of them reveal e errors.
 */
#ifndef GF2N_ERASURE_LOCATOR_H
#define GF2N_ERASURE_LOCATOR_H

#include "algebra/ring.h"
#include "erasure/code.h"

typedef struct gf2n_locator {
    const gf2n_field *field;
    gf2n_ring ring; /* its owner closes it */
    gf2n_point_list present;
    const uint32_t *places;             /* of each shard among those */
    size_t spare;                       /* r */
    uint8_t *points, *weights, *values; /* one for each present shard */
    uint8_t *gathered;                  /* three arrays of r */
    uint8_t *syndromes, *recurrence;
    uint32_t *wrong; /* the result, as places among the present shards */
    size_t wrong_count;
} gf2n_locator;

/* More than k shards must be present. Returns false if there is no memory. */
bool gf2n_locator_init(gf2n_locator *l, gf2n_pool *pool, const gf2n_erasure *code,
                       const bool present[]);

/* How a position differs from some codeword, which leaves its syndromes the same. */
typedef struct gf2n_differences {
    const uint32_t *shards; /* at most r */
    size_t count;
    uint8_t *const *strips; /* by shard */
    size_t at;
} gf2n_differences;

/* Lists the wrong shards there, or returns false if no r / 2 errors account for it. Unless it must
 * be sure, it stops as soon as a few spare syndromes agree, and so may be mistaken. It also returns
 * false if the ring has run out of memory, which a call that has been made before cannot. */
bool gf2n_locate(gf2n_locator *l, gf2n_differences differences, bool must_be_sure);

/* After a call that was sure: the error of each wrong shard, packed. They last until the next. */
const uint8_t *gf2n_find_errors(const gf2n_locator *l);

#endif
