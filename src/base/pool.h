/* Allocations that are wiped and freed together. A pool starts zeroed. */
#ifndef GF2N_BASE_POOL_H
#define GF2N_BASE_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct gf2n_pool {
    struct gf2n_pool_block *first, *last_taken;
    bool has_failed; /* so a run of takes needs only one check */
} gf2n_pool;

/* Room for count items, which starts on a cache line and holds anything; or NULL. */
void *gf2n_pool_take(gf2n_pool *pool, uint64_t count, size_t size);

typedef struct gf2n_pool_mark {
    struct gf2n_pool_block *last_taken; /* NULL for the start */
} gf2n_pool_mark;

static inline gf2n_pool_mark gf2n_pool_here(const gf2n_pool *pool) {
    return (gf2n_pool_mark){pool->last_taken};
}

/* Takes back everything since the mark, and keeps it. A take allocates only if it is larger than
 * every one before it in that place. So work that is done a second time cannot fail. */
static inline void gf2n_pool_rewind_to(gf2n_pool *pool, gf2n_pool_mark mark) {
    pool->last_taken = mark.last_taken;
}

static inline void gf2n_pool_rewind(gf2n_pool *pool) {
    pool->last_taken = NULL;
}

void gf2n_pool_release(gf2n_pool *pool);

#endif
