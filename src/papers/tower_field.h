/* What the tower backends share: everything but the base field, which they include first. */
#ifndef GF2N_PAPERS_TOWER_FIELD_H
#define GF2N_PAPERS_TOWER_FIELD_H

#include "arith/linear_map.h"
#include "core/instance.h"
#include "papers/tower.h"

typedef tower_rows factor;

GF2N_INLINE void factor_prepare(const void *tables, factor *c, const uint64_t *a) {
    tower_find_rows(tables, c, a);
}

GF2N_INLINE void factor_mul(const void *tables, uint64_t *r, const factor *c, const uint64_t *b) {
    tower_mul(SPEC, tables, r, c, b);
}

GF2N_INLINE void element_inv(const void *tables, uint64_t *a) {
    tower_invert(SPEC, tables, a);
}

GF2N_INLINE void element_sqrt(uint64_t *a) {
    uint64_t root[GF2N_WORDS];
    linear_map_apply(SPEC, root, SPEC->square_roots, a);
    memcpy(a, root, sizeof root);
}

static void build_tables(void *tables) {
    subfield_build(tables, SPEC->tower.base_modulus);
}

#include "papers/lookup_ops.h"

#define DEFINE_TOWER_BACKEND(id, text, backend)                                                    \
    DEFINE_TABLE_BACKEND(id, text, backend, GF2N_PASTE(GF2N_BASIS_TOWER, GF2N_BASE_BITS, , ),      \
                         sizeof(subfield_tables), build_tables)

#endif
