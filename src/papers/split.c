/* One field's SPLIT backend. */
#include "papers/polynomial_field.h"

#include "papers/split_tables.h"

typedef struct factor {
    uint64_t words[GF2N_WORDS];
} factor;

GF2N_INLINE void factor_prepare(const void *tables GF2N_UNUSED, factor *c, const uint64_t *a) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        c->words[i] = a[i];
}

GF2N_INLINE void factor_mul(const void *tables, uint64_t *r, const factor *c, const uint64_t *b) {
    split_tables_mul(SPEC, r, tables, c->words, b);
}

static void build_tables(void *tables) {
    split_tables_build(SPEC, tables);
}

#include "papers/lookup_ops.h"

DEFINE_TABLE_BACKEND(split, "split", GF2N_BACKEND_SPLIT, GF2N_BASIS_POLYNOMIAL,
                     SPLIT_TABLES_SIZE(GF2N_DEGREE), build_tables);
