/* Describing the fields that the manifest lacks. On success each function fills in *f, and the
 * caller must free f->tables. */
#ifndef GF2N_RUNTIME_DESCRIBE_H
#define GF2N_RUNTIME_DESCRIBE_H

#include "core/ops.h"

/* The polynomial basis of x^degree + tail, where tail is odd. Fails with UNSUPPORTED, MEMORY or
 * REDUCIBLE. */
gf2n_status gf2n_describe_polynomial(gf2n_field *f, unsigned degree, const uint64_t *tail,
                                     gf2n_backend backend);

/* The type II optimal normal basis. Fails with UNSUPPORTED or MEMORY. */
gf2n_status gf2n_describe_normal(gf2n_field *f, unsigned degree, gf2n_backend backend);

#endif
