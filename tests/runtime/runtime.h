#ifndef GF2N_TESTS_RUNTIME_H
#define GF2N_TESTS_RUNTIME_H

#include "support/open.h"

void add_polynomial_tests(TCase *tcase);
void add_irreducibility_tests(TCase *tcase);
void add_normal_tests(TCase *tcase);
void add_published_tests(TCase *tcase);

/* Whether this run takes the backends that are the same code on every CPU. */
bool takes_plain_backends(void);

/* Each array function on so many elements against the reference, and a short power. */
void check_products(const gf2n_field *f, size_t count);
/* What takes about n squarings: inversion, the trace and the roots of z^2 + z = a. */
void check_chains(const gf2n_field *f);

#endif
