/* Which handles use the kernels for fields of degree 8, and which of those kernels. */
#ifndef GF2N_GF256_CHOICE_H
#define GF2N_GF256_CHOICE_H

#include "gf256/ops.h"

static inline bool has_byte_ops(const gf2n_field *f) {
    return is_byte_field(f) && !names_an_algorithm(f);
}

/* Of a handle that has them, or of an AUTO handle below degree 8. */
const gf2n_byte_ops *gf2n_byte_ops_of(const gf2n_field *f);

#endif
