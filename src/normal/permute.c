/* This stands apart from its caller, whose own loops are unrolled. */
#define GF2N_WORDS 64
#define GF2N_KEEP_LOOPS

#include "normal/permute.h"

void gf2n_normal_permute(const gf2n_normal_basis *basis, uint64_t *a, direction way) {
    permute_bits(a, basis->benes_words, basis->switches, way);
}
