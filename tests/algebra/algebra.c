/* Polynomials, matrices and the FFT, over every handle. */
#include "algebra/algebra.h"

void add_tests(Suite *suite) {
    add_polynomial_tests(add_case(suite, "polynomials"));
    add_root_tests(add_case(suite, "roots"));
    add_matrix_tests(add_case(suite, "matrices"));
    add_fft_tests(add_case(suite, "fft"));
    add_refusal_tests(add_case(suite, "refusals"));
}
