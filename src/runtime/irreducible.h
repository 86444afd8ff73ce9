#ifndef GF2N_RUNTIME_IRREDUCIBLE_H
#define GF2N_RUNTIME_IRREDUCIBLE_H

#include "core/ops.h"

/* Whether the odd modulus of a handle is irreducible. Only the handle's method is called, which
 * must not be Montgomery's. If it is a field, this also writes the square root of x, which the test
 * meets on its way, as an unpacked_element. */
bool gf2n_is_field(const gf2n_field *ring, uint64_t *sqrt_x);

#endif
