/* Which fused kernel serves a handle. */
#ifndef GF2N_REGION_CHOICE_H
#define GF2N_REGION_CHOICE_H

#include "core/ops.h"
#include "region/kernel.h"

/* The byte-plane kernel, or NULL if this field, backend or CPU has none. */
const gf2n_region_kernel *gf2n_plane_kernel(const gf2n_field *f);

/* The best there is, for a field whose degree is a multiple of 8 and at most 128. */
const gf2n_region_kernel *gf2n_best_region_kernel(const gf2n_field *f);

/* Plain C for a PORTABLE handle, and else the best for this CPU. */
const gf2n_plane_ops *gf2n_plane_ops_of(const gf2n_field *f);

#endif
