/* The element by which isomorphisms line fields up. */
#ifndef GF2N_ISO_DEFAULT_ROOT_H
#define GF2N_ISO_DEFAULT_ROOT_H

#include "core/ops.h"

/* Writes the least element, as an integer, that is a root of the default modulus of f's degree.
 * Fails only with MEMORY. Variable time. */
gf2n_status gf2n_default_root(const gf2n_field *f, uint8_t *root);

#endif
