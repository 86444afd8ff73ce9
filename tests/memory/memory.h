#ifndef GF2N_TESTS_MEMORY_H
#define GF2N_TESTS_MEMORY_H

#include "support/test.h"

void add_footprint_tests(TCase *tcase);
void add_failure_tests(TCase *tcase);
void add_inversion_table_tests(TCase *tcase);

#endif
