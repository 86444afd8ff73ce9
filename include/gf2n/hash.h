/* GHASH, of GCM (NIST SP 800-38D), and POLYVAL, of AES-GCM-SIV (RFC 8452), on the standards' own
 * bytes and in constant time. The rules for every function are in gf2n.h.
 *
 * Each is a part of a MAC, and no MAC by itself: whoever sees a result can work out the key. */
#ifndef GF2N_HASH_H
#define GF2N_HASH_H

#include <gf2n/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { GF2N_HASH_GHASH = 0, GF2N_HASH_POLYVAL = 1 } gf2n_hash_kind;

/* Powers of one key, and as secret as it is. It holds no pointer and nothing of a message, so it
 * may be copied, and serve any number of messages and threads. Its contents are no stored format.
 */
typedef struct gf2n_hash {
    uint64_t opaque[144];
} gf2n_hash;

/* The key is the standards' H. This never allocates. */
GF2N_API gf2n_status gf2n_hash_init(gf2n_hash *hash, gf2n_hash_kind kind, const uint8_t key[16]);

/* Adds data to acc, which starts as 16 zeros and is always the hash of the blocks so far. A last
 * short block is padded with zeros, as both standards pad each of their inputs. So where one input
 * comes in pieces, all but the last must be multiples of 16 bytes. */
GF2N_API void gf2n_hash_update(const gf2n_hash *hash, uint8_t acc[16], const void *data,
                               size_t size);

/* Overwrites it with zeros, in a way that no compiler drops. Accepts NULL. */
GF2N_API void gf2n_hash_wipe(gf2n_hash *hash);

#ifdef __cplusplus
}
#endif

#endif
