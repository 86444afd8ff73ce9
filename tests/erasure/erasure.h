/* The erasure codes' part of the contract: for every field and backend, on every CPU tier. */
#ifndef GF2N_TESTS_ERASURE_H
#define GF2N_TESTS_ERASURE_H

#include "support/stripe.h"
#include "support/test.h"

void add_encode_tests(TCase *tcase);
void add_apply_tests(TCase *tcase);
void add_rebuild_tests(TCase *tcase);
void add_local_tests(TCase *tcase);
void add_correct_tests(TCase *tcase);
void add_matrix_tests(TCase *tcase);
void add_form_tests(TCase *tcase);
void add_refusal_tests(TCase *tcase);
void add_wide_tests(TCase *tcase);
void add_leopard_tests(TCase *tcase);

/* Runs a plan on nothing but what it says it needs and what is wanted. Returns what it needs. */
const bool *run_on_needed_shards(const gf2n_erasure_plan *plan, const stripe *t,
                                 const bool *wanted);

/* Each of these leaves the stripe as it was encoded. The first rebuilds the loss that it has. */
void expect_recovery(const stripe *t, const char *name);
void expect_every_kind_of_recovery(const stripe *t, const char *name);
void expect_updates_to_encode(const stripe *t, const char *name);

#endif
