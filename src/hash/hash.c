#include <gf2n/hash.h>

#include "base/dead_stack.h"
#include "base/secret.h"
#include "cpu/dispatch.h"
#include "hash/ops.h"
#include "run_time_isa_list.h"

#define DECLARE(isa, scalar_isa) extern const gf2n_hash_ops gf2n_hash_ops_##isa;
#define ADDRESS(isa, scalar_isa) &gf2n_hash_ops_##isa,

GF2N_EACH_ARRAY_ISA(DECLARE)
DEFINE_DISPATCH(best_ops, gf2n_hash_ops, GF2N_EACH_ARRAY_ISA(ADDRESS))

_Static_assert(sizeof(hash_key) == sizeof(gf2n_hash), "the one stands for the other");

enum { PREPARE_STACK = 2048, UPDATE_STACK = 512 };

gf2n_status gf2n_hash_init(gf2n_hash *hash, gf2n_hash_kind kind, const uint8_t key[16]) {
    if (hash == NULL || key == NULL || (unsigned)kind > GF2N_HASH_POLYVAL)
        return GF2N_ERR_ARGUMENT;
    hash_key *powers = memset(hash, 0, sizeof *hash);
    powers->reverses = kind == GF2N_HASH_GHASH;
    best_ops()->prepare(powers, key);
    wipe_dead_stack(PREPARE_STACK);
    return GF2N_OK;
}

void gf2n_hash_update(const gf2n_hash *hash, uint8_t acc[16], const void *data, size_t size) {
    best_ops()->update((const hash_key *)hash, acc, data, size);
    wipe_dead_stack(UPDATE_STACK);
}

void gf2n_hash_wipe(gf2n_hash *hash) {
    if (hash != NULL)
        wipe(hash, sizeof *hash);
}
