/* A file in memory, cut into stripes, with room for their parity. */
#ifndef GF2N_DEMO_STORE_H
#define GF2N_DEMO_STORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { K = 10, M = 4, SHARD_SIZE = 1 << 20 };

typedef struct store {
    const char *path;
    size_t stripes;
    bool is_repeated; /* the file was too short to fill them */
    uint8_t *bytes;   /* all the data, and then all the parity; for the caller to free */
} store;

/* Fills this many stripes from the start of the file. Returns NULL, or what went wrong. */
const char *load_store(store *s, const char *path, size_t stripes);

/* A stripe's data shards lie end to end, and so do its parity shards. */
static inline uint8_t *shard_of(const store *s, size_t stripe, size_t shard) {
    const size_t place = shard < K ? stripe * K + shard : s->stripes * K + stripe * M + shard - K;
    return s->bytes + place * SHARD_SIZE;
}

#endif
