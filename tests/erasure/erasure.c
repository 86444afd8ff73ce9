#include "erasure/erasure.h"

void add_tests(Suite *suite) {
    add_matrix_tests(add_case(suite, "matrices"));
    add_encode_tests(add_case(suite, "encode"));
    add_apply_tests(add_case(suite, "apply"));
    add_rebuild_tests(add_case(suite, "rebuild"));
    add_local_tests(add_case(suite, "local"));
    add_correct_tests(add_case(suite, "correct"));
    add_wide_tests(add_case(suite, "wide"));
    add_leopard_tests(add_case(suite, "leopard"));
    add_form_tests(add_case(suite, "forms"));
    add_refusal_tests(add_case(suite, "refusals"));
}
