#ifndef GF2N_NORMAL_BENES_SETUP_H
#define GF2N_NORMAL_BENES_SETUP_H

#include "normal/benes_shape.h"

/* Sets the zeroed switches of a network of so many words to take bit i to bit destinations[i], for
 * all its bits. It spoils the destinations, which have room for as many again. */
void gf2n_benes_setup(uint64_t *switches, unsigned words, uint16_t *destinations);

#endif
