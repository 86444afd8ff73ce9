#ifndef GF2N_TESTS_TIMING_H
#define GF2N_TESTS_TIMING_H

#include "support/secrets.h"

void add_arithmetic_tests(TCase *tcase);
void add_algebra_tests(TCase *tcase);
void add_erasure_tests(TCase *tcase);
void add_streaming_tests(TCase *tcase);
void add_byte_tests(TCase *tcase);

#endif
