#include "runtime/runtime.h"

#include <stdlib.h>

bool takes_plain_backends(void) {
    return getenv("GF2N_TEST_SKIP_TABLE_BACKENDS") == NULL;
}

void add_tests(Suite *suite) {
    add_polynomial_tests(add_case(suite, "polynomial"));
    add_irreducibility_tests(add_case(suite, "irreducibility"));
    add_normal_tests(add_case(suite, "normal"));
    add_published_tests(add_case(suite, "published"));
}
