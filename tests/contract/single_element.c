/* one, pow, trace and solve_quadratic. */
#include "contract/contract.h"

/* All of a one-byte field, and a sample of the others. */
static size_t trials(const subject *s) {
    return s->size == 1 ? 256 : s->size <= 16 ? 24 : 8;
}

static uint8_t *trial_element(const subject *s, size_t trial) {
    uint8_t *a = random_array(&s->ref, 1);
    if (s->size == 1 || trial < 2)
        reference_from_integer(&s->ref, a, trial);
    return a;
}

START_TEST(one_is_the_identity) {
    const subject *s = subject_at(_i);
    uint8_t *one = random_array(&s->ref, 1);
    element expected;
    reference_one(&s->ref, expected);
    gf2n_one(s->field, one);
    EXPECT(memcmp(one, expected, s->size) == 0, "%s", s->name);
    random_bytes(expected, s->size);
    reference_copy(&s->ref, expected, expected);
    EXPECT(reference_is_product(&s->ref, expected, expected, one), "%s", s->name);
}
END_TEST

START_TEST(pow_matches_the_reference) {
    const subject *s = subject_at(_i);
    for (size_t trial = 0; trial < trials(s); trial++) {
        uint8_t *a = trial_element(s, trial);
        const size_t exponent_size = 1 + random_below(s->size + 3);
        uint8_t *exponent = buffer_before_guard(exponent_size);
        random_bytes(exponent, exponent_size);
        element expected;
        reference_pow(&s->ref, expected, a, exponent, exponent_size);
        gf2n_pow(s->field, a, a, exponent, exponent_size);
        EXPECT(memcmp(a, expected, s->size) == 0, "%s: trial %zu", s->name, trial);
    }
}
END_TEST

START_TEST(pow_at_zero) {
    const subject *s = subject_at(_i);
    const element zero = {0};
    element one;
    element result;
    reference_one(&s->ref, one);
    gf2n_pow(s->field, result, zero, NULL, 0);
    EXPECT(memcmp(result, one, s->size) == 0, "%s: 0 to the empty exponent", s->name);
    gf2n_pow(s->field, result, zero, zero, 5);
    EXPECT(memcmp(result, one, s->size) == 0, "%s: 0^0", s->name);

    /* The order of the group, 2^n - 1, is not the same as 0 for the base 0. */
    element order;
    memset(order, 0xFF, s->size);
    reference_copy(&s->ref, order, order);
    gf2n_pow(s->field, result, zero, order, s->size);
    EXPECT(memcmp(result, zero, s->size) == 0, "%s: 0^(2^n - 1)", s->name);
    gf2n_pow(s->field, order, order, order, s->size);
    EXPECT(memcmp(order, one, s->size) == 0, "%s: a^(2^n - 1), in place", s->name);
}
END_TEST

START_TEST(the_trace_decides_whether_there_is_a_root) {
    const subject *s = subject_at(_i);
    for (size_t trial = 0; trial < trials(s); trial++) {
        uint8_t *a = trial_element(s, trial);
        const int trace = reference_trace(&s->ref, a);
        EXPECT(gf2n_trace(s->field, a) == trace, "%s: trial %zu", s->name, trial);

        uint8_t *z = copy_of(a, s->size);
        EXPECT_STATUS(gf2n_solve_quadratic(s->field, z, z), trace ? GF2N_ERR_NO_SOLUTION : GF2N_OK);
        element square;
        reference_mul(&s->ref, square, z, z);
        if (trace)
            EXPECT(memcmp(z, a, s->size) == 0, "%s: a failure changed z", s->name);
        else
            EXPECT(reference_is_sum(&s->ref, z, square, a) && (z[0] & 1) == 0,
                   "%s: wrong root in trial %zu", s->name, trial);
    }
}
END_TEST

START_TEST(solve_quadratic_undoes_its_left_side) {
    const subject *s = subject_at(_i);
    for (unsigned bit = 1; bit < s->ref.degree; bit++) {
        element z = {0};
        element a;
        element root;
        z[bit / 8] = (uint8_t)(1U << bit % 8);
        reference_mul(&s->ref, a, z, z);
        reference_add(&s->ref, a, a, z);
        random_bytes(root, s->size);
        EXPECT_OK(gf2n_solve_quadratic(s->field, root, a));
        EXPECT(memcmp(root, z, s->size) == 0, "%s: bit %u", s->name, bit);
    }
    element z = {0};
    EXPECT_STATUS(gf2n_solve_quadratic(NULL, z, z), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_solve_quadratic(s->field, NULL, z), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_solve_quadratic(s->field, z, NULL), GF2N_ERR_ARGUMENT);
}
END_TEST

void add_single_element_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, one_is_the_identity);
    ADD_FOR_EACH_SUBJECT(tcase, pow_matches_the_reference);
    ADD_FOR_EACH_SUBJECT(tcase, pow_at_zero);
    ADD_FOR_EACH_SUBJECT(tcase, the_trace_decides_whether_there_is_a_root);
    ADD_FOR_EACH_SUBJECT(tcase, solve_quadratic_undoes_its_left_side);
}
