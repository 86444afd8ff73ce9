/* What a peer that is not in C exports, as a shared library that gf2n-bench loads. So its calls
 * take turns with ours, in one process and on one thread. */
#ifndef GF2N_BENCH_PEERS_PEER_H
#define GF2N_BENCH_PEERS_PEER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Its name in the benchmarks, a space, and its version. */
const char *peer_release(void);

/* For k + m shards that lie end to end, and a pattern of loss. Returns 0 if it cannot. */
uintptr_t peer_open(size_t k, size_t m, size_t size, uint8_t *shards, const bool *present);

/* Encodes, or rebuilds the lost data, and returns whether it could. A peer that works in buffers of
 * its own copies the result back only if asked. */
bool peer_run(uintptr_t coder, bool rebuilds, bool copies_back);

void peer_close(uintptr_t coder);

#ifdef __cplusplus
}
#endif

#endif
