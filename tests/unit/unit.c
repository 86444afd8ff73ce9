#include "unit/unit.h"

void add_tests(Suite *suite) {
    add_name_tests(add_case(suite, "names"));
    add_cpu_tests(add_case(suite, "cpu"));
    add_recency_tests(add_case(suite, "recency"));
    add_polynomial_text_tests(add_case(suite, "polynomial-text"));
}
