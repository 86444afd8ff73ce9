#ifndef GF2N_NORMAL_PERMUTE_H
#define GF2N_NORMAL_PERMUTE_H

#include "core/run_time_spec.h"
#include "normal/benes.h"

/* Sends one element, padded to the words of a normal basis's network, through it in plain C. */
void gf2n_normal_permute(const gf2n_normal_basis *basis, uint64_t *a, direction way);

#endif
