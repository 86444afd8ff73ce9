/* Tests that do not depend on the CPU tier. They link the static library, to reach inside it. */
#ifndef GF2N_TESTS_UNIT_H
#define GF2N_TESTS_UNIT_H

#include "support/test.h"

void add_name_tests(TCase *tcase);
void add_cpu_tests(TCase *tcase);
void add_recency_tests(TCase *tcase);
void add_polynomial_text_tests(TCase *tcase);

#endif
