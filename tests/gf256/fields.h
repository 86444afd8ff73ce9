/* The 30 fields of degree 8. A modulus is an integer, with its leading term. */
#ifndef GF2N_TESTS_GF256_FIELDS_H
#define GF2N_TESTS_GF256_FIELDS_H

#include "support/test.h"

enum { MODULUS_COUNT = 30, PRIMITIVE_COUNT = 16 };

/* The primitive ones come first. */
extern const unsigned moduli[MODULUS_COUNT];

/* NULL if that backend is UNSUPPORTED. */
gf2n_field *open_field(unsigned modulus, gf2n_backend backend);

/* One bit at a time, sharing no code with the library. */
uint8_t slow_product(unsigned modulus, uint8_t a, uint8_t b);

/* Reads bytes written as pairs of hexadecimal digits, and returns their number. */
size_t from_hex(uint8_t *bytes, const char *text);

#endif
