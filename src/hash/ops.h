/* What a gf2n_hash holds, and what each instruction set does with it.
 *
 * Both hashes run in POLYVAL's field, where a product is divided by x^128. As appendix A of RFC
 * 8452 shows, GHASH is POLYVAL with the bytes of every block reversed, and the key multiplied by x.
 */
#ifndef GF2N_HASH_OPS_H
#define GF2N_HASH_OPS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A run of blocks takes one power each, and is reduced once. */
enum { HASH_BLOCK_SIZE = 16, HASH_RUN_SIZE = 32 * HASH_BLOCK_SIZE };

/* The modulus is x^128 + HASH_MIDDLE_TERMS * x^64 + 1. */
#define HASH_MIDDLE_TERMS UINT64_C(0xC200000000000000)

/* All of bytes, so that it may stand for the public type. A vector may be loaded from any power. */
typedef struct hash_key {
    uint8_t powers[HASH_RUN_SIZE]; /* from the highest, down to the key itself */
    uint8_t sums[HASH_RUN_SIZE];   /* of each power's two words, for Karatsuba */
    uint8_t margin[127];
    uint8_t reverses;
} hash_key;

typedef struct gf2n_hash_ops {
    unsigned needs; /* CPU features */
    /* Fills in the powers and their sums, where all is zero but `reverses`. */
    void (*prepare)(hash_key *key, const uint8_t *given);
    void (*update)(const hash_key *key, uint8_t *acc, const uint8_t *data, size_t size);
} gf2n_hash_ops;

#endif
