#include "contract/contract.h"

void add_tests(Suite *suite) {
    add_handle_tests(add_case(suite, "handles"));
    add_modulus_tests(add_case(suite, "modulus"));
    add_iso_tests(add_case(suite, "iso"));
    add_known_answer_tests(add_case(suite, "known-answers"));
    add_typed_tests(add_case(suite, "typed"));
    add_elementwise_tests(add_case(suite, "elementwise"));
    add_sum_tests(add_case(suite, "sums"));
    add_single_element_tests(add_case(suite, "single-element"));
    add_hash_tests(add_case(suite, "hash"));
    add_text_tests(add_case(suite, "text"));
}
