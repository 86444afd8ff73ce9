#ifndef GF2N_BACKEND_PERMUTE_H
#define GF2N_BACKEND_PERMUTE_H

#include "kernel/network.h"

/* Sends one element through a normal basis's network, in plain C. It has all the network's words.
 */
void gf2n_normal_permute(const gf2n_normal_basis *basis, uint64_t *a, direction way);

#endif
