/* What COMB and SPLIT share: all that table_ops.h asks for but multiplication. */
#ifndef GF2N_BACKEND_POLYNOMIAL_FIELD_H
#define GF2N_BACKEND_POLYNOMIAL_FIELD_H

#include "backend/instance.h"
#include "kernel/arithmetic.h"
#include "kernel/binary_euclid.h"

GF2N_INLINE void element_inv(const void *tables GF2N_UNUSED, uint64_t *a) {
    binary_euclid_invert(SPEC, a, a);
}

GF2N_INLINE void element_sqrt(uint64_t *a) {
    block_sqrt(SPEC, a, a);
}

#endif
