/* The contract suite: what holds for every field and backend, on every CPU tier. */
#ifndef GF2N_TESTS_CONTRACT_H
#define GF2N_TESTS_CONTRACT_H

#include "support/test.h"

void add_elementwise_tests(TCase *tcase);
void add_sum_tests(TCase *tcase);
void add_single_element_tests(TCase *tcase);
void add_text_tests(TCase *tcase);
void add_typed_tests(TCase *tcase);
void add_handle_tests(TCase *tcase);
void add_modulus_tests(TCase *tcase);
void add_hash_tests(TCase *tcase);
void add_iso_tests(TCase *tcase);
void add_known_answer_tests(TCase *tcase);

#endif
