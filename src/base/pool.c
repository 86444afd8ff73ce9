#include "base/pool.h"

#include "base/bytes.h"
#include "base/secret.h"

enum { ALIGNMENT = 64 };

typedef struct gf2n_pool_block {
    struct gf2n_pool_block *next;
    size_t room;
} block;

static void free_block(block *b) {
    if (b != NULL)
        wipe_and_free(b, sizeof *b + ALIGNMENT + b->room);
}

void *gf2n_pool_take(gf2n_pool *pool, uint64_t count, size_t size) {
    block **link = pool->last_taken != NULL ? &pool->last_taken->next : &pool->first;
    pool->has_failed |= count > PTRDIFF_MAX / 2 / size;
    if (pool->has_failed)
        return NULL;
    const size_t room = (size_t)count * size;
    if (*link == NULL || (*link)->room < room) {
        block *larger = malloc(sizeof *larger + ALIGNMENT + room);
        pool->has_failed = larger == NULL;
        if (larger == NULL)
            return NULL;
        *larger = (block){.next = *link != NULL ? (*link)->next : NULL, .room = room};
        free_block(*link);
        *link = larger;
    }
    pool->last_taken = *link;
    return aligned_within((uint8_t *)(*link + 1), ALIGNMENT);
}

void gf2n_pool_release(gf2n_pool *pool) {
    for (block *b = pool->first, *next = NULL; b != NULL; b = next) {
        next = b->next;
        free_block(b);
    }
    *pool = (gf2n_pool){0};
}
