/* Polynomials that are too long for a plain product. Some coefficients or values of each result are
 * checked, and then the opposite operation must give back the whole operand. */
#include <stdio.h>

#include "algebra/algebra.h"
#include "support/open.h"

typedef struct job {
    unsigned degree;
    gf2n_basis basis;
    size_t count;
} job;

static subject open_job(job j) {
    subject s = {.field = open_degree(j.degree, j.basis, GF2N_BACKEND_AUTO)};
    snprintf(s.name, sizeof s.name, "%zu coefficients at n = %u", j.count, j.degree);
    s.ref = reference_for(s.field);
    s.size = s.ref.size;
    random_seed(j.count);
    return s;
}

static void expect_coefficients(const subject *s, const uint8_t *product, const uint8_t *a,
                                size_t a_count, const uint8_t *b, size_t b_count) {
    const size_t total = a_count + b_count - 1;
    uint8_t *reversed = buffer_before_guard(b_count * s->size);
    for (size_t i = 0; i < b_count; i++)
        memcpy(reversed + i * s->size, b + (b_count - 1 - i) * s->size, s->size);
    for (size_t trial = 0; trial < 64; trial++) {
        const size_t i = trial == 0 ? total - 1 : random_below(total);
        const size_t first = i < b_count ? 0 : i + 1 - b_count;
        element sum;
        gf2n_dot(s->field, sum, a + first * s->size, reversed + (b_count - 1 + first - i) * s->size,
                 (i < a_count ? i + 1 : a_count) - first);
        EXPECT(are_same(s, sum, product + i * s->size, 1), "%s: coefficient %zu", s->name, i);
    }
}

static void multiply_and_divide(job j) {
    const subject s = open_job(j);
    const size_t a_count = j.count + j.count / 7;
    const size_t total = a_count + j.count - 1;
    const uint8_t *a = clean_array(&s, a_count);
    const uint8_t *r = clean_array(&s, j.count - 1);
    uint8_t *b = random_array(&s.ref, j.count);
    uint8_t *product = buffer_before_guard(total * s.size);
    b[(j.count - 1) * s.size] |= 1;
    EXPECT_OK(gf2n_poly_mul(s.field, product, a, a_count, b, j.count));
    expect_coefficients(&s, product, a, a_count, b, j.count);
    gf2n_add(s.field, product, product, r, j.count - 1);
    EXPECT_OK(gf2n_poly_divrem(s.field, product, b, product, total, b, j.count));
    EXPECT(are_same(&s, product, a, a_count) && are_same(&s, b, r, j.count - 1), "%s", s.name);
    gf2n_field_free(s.field);
}

static void evaluate_and_interpolate(job j, size_t point_count) {
    const subject s = open_job(j);
    const bool can_interpolate = point_count == j.count && within_field(&s, j.count) == j.count;
    const uint8_t *p = clean_array(&s, j.count);
    const uint8_t *points =
        can_interpolate ? distinct_points(&s, point_count) : random_array(&s.ref, point_count);
    uint8_t *values = buffer_before_guard(point_count * s.size);
    EXPECT_OK(gf2n_poly_eval(s.field, values, p, j.count, points, point_count));
    for (size_t trial = 0; trial < 12; trial++) {
        const size_t i = trial == 0 ? point_count - 1 : random_below(point_count);
        element value;
        value_at(&s, value, p, j.count, points + i * s.size);
        EXPECT(are_same(&s, value, values + i * s.size, 1), "%s: point %zu", s.name, i);
    }
    if (can_interpolate) {
        EXPECT_OK(gf2n_poly_interpolate(s.field, values, points, values, j.count));
        EXPECT(are_same(&s, values, p, j.count), "%s", s.name);
    }
    gf2n_field_free(s.field);
}

/* On both sides of each length at which a product or a division changes its method. */
static const job products[] = {{2, 0, 4095},   {2, 0, 4097},  {5, GF2N_BASIS_NORMAL, 4097},
                               {8, 0, 20000},  {9, 0, 4100},  {10, 0, 4096},
                               {12, 0, 1024},  {12, 0, 1025}, {16, 0, 33000},
                               {17, 0, 767},   {17, 0, 768},  {18, GF2N_BASIS_NORMAL, 800},
                               {48, 0, 33000}, {64, 0, 4097}, {128, 0, 3000},
                               {163, 0, 768},  {576, 0, 200}};

START_TEST(products_and_divisions) {
    multiply_and_divide(products[_i]);
}
END_TEST

static const struct {
    job polynomial;
    size_t points;
} evaluations[] = {{{64, 0, 2047}, 2047},  {{64, 0, 2048}, 2048}, {{32, 0, 2081}, 2081},
                   {{64, 0, 2048}, 6000},  {{64, 0, 9000}, 2100}, {{11, 0, 2048}, 2048},
                   {{4, 0, 16383}, 16384}, {{8, 0, 16384}, 16400}};

START_TEST(values_and_interpolation) {
    evaluate_and_interpolate(evaluations[_i].polynomial, evaluations[_i].points);
}
END_TEST

/* Every element is a root of x^(2^n) + x. */
START_TEST(every_element_as_a_root) {
    const subject s = open_job((job){13, 0, 1 << 13});
    const size_t order = (size_t)1 << s.ref.degree;
    uint8_t *p = buffer_before_guard((order + 1) * s.size);
    uint8_t *seen = buffer_before_guard(order);
    size_t count = 0;
    p[s.size] = p[order * s.size] = 1;
    EXPECT_OK(gf2n_poly_roots_vartime(s.field, p, &count, p, order + 1));
    for (size_t i = 0; i < count; i++)
        seen[p[2 * i] | p[2 * i + 1] << 8] = 1;
    EXPECT(count == order && memchr(seen, 0, order) == NULL, "%zu roots", count);
    gf2n_field_free(s.field);
}
END_TEST

START_TEST(a_million_coefficients) {
    static const unsigned degrees[] = {2, 16, 64};
    multiply_and_divide((job){degrees[_i], 0, 1000000});
}
END_TEST

START_TEST(a_million_points) {
    evaluate_and_interpolate((job){32, 0, 1000000}, 1000000);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "long");
    tcase_add_loop_test(tcase, products_and_divisions, 0, COUNT(products));
    tcase_add_loop_test(tcase, values_and_interpolation, 0, COUNT(evaluations));
    tcase_add_test(tcase, every_element_as_a_root);
    tcase = add_case(suite, "million");
    tcase_add_loop_test(tcase, a_million_coefficients, 0, 3);
    tcase_add_test(tcase, a_million_points);
}
