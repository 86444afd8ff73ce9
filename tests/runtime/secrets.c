/* Constant time under Valgrind, as tests/timing checks it for the contract suite's subjects, in the
 * larger fields whose code those do not reach. */
#include <valgrind/memcheck.h>

#include "runtime/open.h"
#include "support/dense_modulus.h"

/* Returns how many branches and addresses depended on the operands. */
static unsigned leaks_of(gf2n_field *f) {
    enum { ELEMENTS = 19 };
    const size_t size = ELEMENTS * gf2n_field_element_size(f);
    uint8_t *a = buffer_after_guard(2 * size);
    uint8_t *b = a + size;
    random_bytes(a, 2 * size);
    VALGRIND_MAKE_MEM_UNDEFINED(a, 2 * size);

    const unsigned before = VALGRIND_COUNT_ERRORS;
    gf2n_mul(f, a, a, b, ELEMENTS);
    gf2n_sqr(f, a, a, ELEMENTS);
    gf2n_sqrt(f, a, a, ELEMENTS);
    (void)gf2n_div(f, a, a, b, ELEMENTS);
    gf2n_scale_add(f, a, b, b, ELEMENTS);
    gf2n_dot(f, a, a, b, ELEMENTS);
    gf2n_horner(f, a, b, b, ELEMENTS);
    gf2n_pow(f, a, a, b, 2);
    (void)gf2n_trace(f, a);
    (void)gf2n_solve_quadratic(f, a, b);
    const unsigned after = VALGRIND_COUNT_ERRORS;
    gf2n_field_free(f);
    return after - before;
}

/* The control: if this goes unnoticed, the other tests prove nothing. */
START_TEST(the_comb_is_caught) {
    VALGRIND_PRINTF("The reports on COMB that follow are expected.\n");
    EXPECT(leaks_of(open_degree(9, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_COMB)) > 0,
           "nothing was caught: is this under Valgrind?");
}
END_TEST

START_TEST(polynomial_bases) {
    EXPECT(leaks_of(open_degree(1345, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO)) == 0,
           "a long trinomial or pentanomial leaks");
    EXPECT(leaks_of(open_modulus("532,531,0", GF2N_BACKEND_AUTO)) == 0, "a dense reciprocal leaks");
    EXPECT(leaks_of(open_modulus(random_modulus(320).text, GF2N_BACKEND_AUTO)) == 0,
           "a dense modulus leaks");
}
END_TEST

START_TEST(normal_bases) {
    EXPECT(leaks_of(open_degree(593, GF2N_BASIS_NORMAL, GF2N_BACKEND_AUTO)) == 0, "593 leaks");
    EXPECT(leaks_of(open_degree(1026, GF2N_BASIS_NORMAL, GF2N_BACKEND_AUTO)) == 0, "1026 leaks");
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "secrets");
    tcase_add_test(tcase, polynomial_bases);
    tcase_add_test(tcase, normal_bases);
    tcase_add_test(tcase, the_comb_is_caught);
}
