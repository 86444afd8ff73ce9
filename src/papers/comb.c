/* One field's COMB backend. Its only table is that of each factor, on the stack. */
#include "papers/polynomial_field.h"

#include "papers/comb.h"

typedef comb_table factor;

GF2N_INLINE void factor_prepare(const void *tables GF2N_UNUSED, factor *c, const uint64_t *a) {
    comb_tabulate(SPEC, c, a);
}

GF2N_INLINE void factor_mul(const void *tables GF2N_UNUSED, uint64_t *r, const factor *c,
                            const uint64_t *b) {
    uint64_t p[2 * GF2N_WORDS];
    comb_product(SPEC, p, c, b);
    reduce(SPEC, r, p, BY_SHIFTS);
}

#include "papers/lookup_ops.h"

DEFINE_TABLE_BACKEND(comb, "comb", GF2N_BACKEND_COMB, GF2N_BASIS_POLYNOMIAL, 0, NULL);
