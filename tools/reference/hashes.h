/* GHASH and POLYVAL, each by its own standard's definition. */
#ifndef GF2N_REFERENCE_HASHES_H
#define GF2N_REFERENCE_HASHES_H

#include <gf2n/hash.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As gf2n_hash_init and then gf2n_hash_update. */
void reference_hash(gf2n_hash_kind kind, uint8_t *acc, const uint8_t *key, const uint8_t *data,
                    size_t size);

#ifdef __cplusplus
}
#endif

#endif
