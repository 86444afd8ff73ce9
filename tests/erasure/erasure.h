/* The erasure codes' part of the contract: for every field and backend, on every CPU tier. */
#ifndef GF2N_TESTS_ERASURE_H
#define GF2N_TESTS_ERASURE_H

#include "support/stripe.h"
#include "support/test.h"

/* Runs a test for each subject that has erasure codes, whose index it finds in _i. */
#define ADD_FOR_EACH_CODING_SUBJECT(tcase, test)                                                   \
    for (int i_ = 0; i_ < subject_count(); i_++)                                                   \
        if (has_erasure_codes(subject_at(i_)))                                                     \
    tcase_add_loop_test(tcase, test, i_, i_ + 1)

void add_encode_tests(TCase *tcase);
void add_rebuild_tests(TCase *tcase);
void add_correct_tests(TCase *tcase);
void add_matrix_tests(TCase *tcase);
void add_refusal_tests(TCase *tcase);

#endif
