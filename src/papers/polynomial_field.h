/* What COMB and SPLIT share: all that lookup_ops.h asks for but multiplication. */
#ifndef GF2N_PAPERS_POLYNOMIAL_FIELD_H
#define GF2N_PAPERS_POLYNOMIAL_FIELD_H

#include "arith/arithmetic.h"
#include "arith/binary_euclid.h"
#include "core/instance.h"

GF2N_INLINE void element_inv(const void *tables GF2N_UNUSED, uint64_t *a) {
    binary_euclid_invert(SPEC, a, a);
}

GF2N_INLINE void element_sqrt(uint64_t *a) {
    block_sqrt(SPEC, a, a);
}

#endif
