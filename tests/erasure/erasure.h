/* The erasure codes' part of the contract: for every field and backend, on every CPU tier. */
#ifndef GF2N_TESTS_ERASURE_H
#define GF2N_TESTS_ERASURE_H

#include "support/stripe.h"
#include "support/test.h"

void add_encode_tests(TCase *tcase);
void add_apply_tests(TCase *tcase);
void add_rebuild_tests(TCase *tcase);
void add_correct_tests(TCase *tcase);
void add_matrix_tests(TCase *tcase);
void add_refusal_tests(TCase *tcase);

#endif
