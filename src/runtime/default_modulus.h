#ifndef GF2N_RUNTIME_DEFAULT_MODULUS_H
#define GF2N_RUNTIME_DEFAULT_MODULUS_H

#include <stdint.h>

/* Writes the default modulus of a degree, less x^n, as the words of an element. */
void gf2n_default_modulus(unsigned degree, uint64_t *tail);

#endif
