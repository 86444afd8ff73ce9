/* Opening the fields that the manifest lacks. Each function leaves *out alone on failure. */
#ifndef GF2N_RUNTIME_RUNTIME_H
#define GF2N_RUNTIME_RUNTIME_H

#include "base/run_time.h"

/* Writes the default modulus of a degree, less x^n, as the words of an element. */
void gf2n_default_modulus(unsigned degree, uint64_t *tail);

/* The polynomial basis of x^degree + tail, where tail is odd. Fails with UNSUPPORTED, MEMORY or
 * REDUCIBLE. */
gf2n_status gf2n_polynomial_field_new(gf2n_field **out, unsigned degree, const uint64_t *tail,
                                      gf2n_backend backend);

/* The type II optimal normal basis. Fails with UNSUPPORTED or MEMORY. */
gf2n_status gf2n_normal_field_new(gf2n_field **out, unsigned degree, gf2n_backend backend);

#endif
