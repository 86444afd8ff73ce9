/* If these uses of a secret go unnoticed, the other tests prove nothing. They are a program of
 * their own, so that any report from the other one is a fault. */
#include "reference/typed_fields.h"
#include "support/open.h"
#include "support/secrets.h"

START_TEST(a_vartime_function_is_caught) {
    const typed_field *t = &typed_fields[typed_field_count - 1];
    const uint8_t *a = secret_bytes(t->type_size);
    typed_value r = {.u8 = 2};
    t->inv_vartime(&r, &r); /* builds the tables */
    begin_expected_leak();
    t->inv_vartime(&r, a);
    end_expected_leak();
}
END_TEST

/* The comb's product does not branch, so this shows that addresses are watched. */
START_TEST(a_table_backend_is_caught) {
    gf2n_field *f = open_degree(_i == 0 ? 64 : 9, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_COMB);
    uint8_t *a = secret_bytes(gf2n_field_element_size(f));
    begin_expected_leak();
    gf2n_mul(f, a, a, a, 1);
    end_expected_leak();
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_branch_is_caught) {
    gf2n_field *f = open_degree(64, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_COMB);
    uint8_t *a = secret_bytes(gf2n_field_element_size(f));
    begin_expected_leak();
    (void)gf2n_inv(f, a, a, 1); /* by Euclid's algorithm */
    end_expected_leak();
    gf2n_field_free(f);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "controls");
    tcase_add_test(tcase, a_vartime_function_is_caught);
    tcase_add_loop_test(tcase, a_table_backend_is_caught, 0, 2);
    tcase_add_test(tcase, a_branch_is_caught);
}
