/* Which ops serve a field that is made at run time. */
#ifndef GF2N_RUNTIME_CHOICE_H
#define GF2N_RUNTIME_CHOICE_H

#include "core/ops.h"

/* A handle that lacks its spec and its tables. Both its ops are NULL if this CPU has no
 * such backend for the basis. */
gf2n_field gf2n_choose_ops(unsigned degree, gf2n_basis basis, gf2n_backend backend);

/* Takes faster ones where a polynomial basis allows, once the handle has its description. */
void gf2n_suit_ops_to_modulus(gf2n_field *f);

#endif
