/* Expresses lost shards in terms of present ones. */
#ifndef GF2N_ERASURE_SOLVE_H
#define GF2N_ERASURE_SOLVE_H

#include "erasure/code.h"

/* Writes a row of k elements to `rows` for each of the wanted shards, and to `sources` the k
 * present shards that the columns stand for. A column that no row needs is all zero, and its source
 * means nothing. Fails with SINGULAR or MEMORY. At least k shards must be present. */
gf2n_status gf2n_solve_for_shards(const gf2n_erasure *code, const bool present[],
                                  const uint32_t *wanted, size_t wanted_count, uint8_t *rows,
                                  uint32_t *sources);

#endif
