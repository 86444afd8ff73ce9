#include "algebra/algebra.h"

typedef struct shape {
    size_t first, second;
} shape;

static void expect_product(const subject *s, shape counts) {
    const size_t total = counts.first + counts.second - 1;
    const uint8_t *a = random_array(&s->ref, counts.first);
    const uint8_t *b = random_array(&s->ref, counts.second);
    uint8_t *product = random_array(&s->ref, total);
    EXPECT_OK(gf2n_poly_mul(s->field, product, a, counts.first, b, counts.second));
    EXPECT(are_same(s, product, plain_product(s, a, counts.first, b, counts.second, total), total),
           "%s: %zu by %zu", s->name, counts.first, counts.second);
    release_buffers();
}

START_TEST(products) {
    static const shape every[] = {{1, 1}, {1, 9}, {7, 3}, {15, 40}, {16, 16}, {24, 25}, {26, 25}};
    static const shape longer[] = {{64, 64},   {65, 65},   {129, 65},  {128, 130}, {129, 129},
                                   {191, 200}, {192, 192}, {257, 257}, {200, 900}, {1030, 20}};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < COUNT(every); i++)
        expect_product(s, every[i]);
    for (size_t i = 0; is_quick(s) && i < COUNT(longer); i++)
        expect_product(s, longer[i]);
}
END_TEST

/* The FFT picks its points by the basis, so each basis must meet it. */
START_TEST(a_product_by_the_fft_in_every_basis) {
    const subject *s = subject_at(_i);
    if (gf2n_field_basis(s->field) != GF2N_BASIS_POLYNOMIAL && s->ref.degree <= 32)
        expect_product(s, (shape){192, 200});
}
END_TEST

START_TEST(a_square_in_place) {
    const subject *s = subject_at(_i);
    uint8_t *a = random_array(&s->ref, 39);
    const uint8_t *expected = plain_product(s, a, 20, a, 20, 39);
    EXPECT_OK(gf2n_poly_mul(s->field, a, a, 20, a, 20));
    EXPECT(are_same(s, a, expected, 39), "%s", s->name);
}
END_TEST

static void expect_division(const subject *s, size_t q_count, size_t b_count) {
    const size_t a_count = q_count + b_count - 1;
    uint8_t *b = random_array(&s->ref, b_count);
    b[(b_count - 1) * s->size] |= 1;
    const uint8_t *q = clean_array(s, q_count);
    const uint8_t *r = clean_array(s, b_count - 1);
    uint8_t *a = plain_product(s, b, b_count, q, q_count, a_count);
    gf2n_add(s->field, a, a, r, b_count - 1);

    uint8_t *quotient = random_array(&s->ref, q_count);
    uint8_t *remainder = random_array(&s->ref, b_count - 1);
    EXPECT_OK(gf2n_poly_divrem(s->field, quotient, remainder, a, a_count, b, b_count));
    EXPECT(are_same(s, quotient, q, q_count) && are_same(s, remainder, r, b_count - 1),
           "%s: %zu by %zu", s->name, a_count, b_count);
    if (a_count < 64) {
        uint8_t *copy = copy_of(a, a_count * s->size);
        EXPECT_OK(gf2n_poly_divrem(s->field, copy, NULL, copy, a_count, b, b_count));
        EXPECT_OK(gf2n_poly_divrem(s->field, NULL, b, a, a_count, b, b_count));
        EXPECT(are_same(s, copy, q, q_count) && are_same(s, b, r, b_count - 1), "%s: in place",
               s->name);
    }
    release_buffers();
}

START_TEST(divisions) {
    static const shape every[] = {{0, 1}, {0, 4},  {1, 1},  {9, 1},
                                  {1, 2}, {12, 2}, {3, 20}, {20, 9}};
    static const shape longer[] = {{255, 300}, {256, 257}, {515, 258}};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < COUNT(every); i++)
        expect_division(s, every[i].first, every[i].second);
    for (size_t i = 0; is_quick(s) && i < COUNT(longer); i++)
        expect_division(s, longer[i].first, longer[i].second);
}
END_TEST

START_TEST(a_short_dividend_is_its_own_remainder) {
    const subject *s = subject_at(_i);
    const uint8_t *a = random_array(&s->ref, 2);
    uint8_t *b = random_array(&s->ref, 6);
    uint8_t *r = random_array(&s->ref, 5);
    uint8_t *expected = buffer_before_guard(5 * s->size);
    b[5 * s->size] |= 1;
    gf2n_add(s->field, expected, expected, a, 2);
    EXPECT_OK(gf2n_poly_divrem(s->field, buffer_before_guard(0), r, a, 2, b, 6));
    EXPECT(are_same(s, r, expected, 5), "%s", s->name);
}
END_TEST

START_TEST(values) {
    static const shape shapes[] = {{0, 3}, {1, 1},   {1, 9},   {5, 0},  {2, 7},
                                   {9, 8}, {3, 257}, {127, 9}, {128, 9}};
    const subject *s = subject_at(_i);
    for (const shape *counts = shapes; counts < shapes + COUNT(shapes); counts++) {
        const uint8_t *p = random_array(&s->ref, counts->first);
        const uint8_t *points = random_array(&s->ref, counts->second);
        uint8_t *found = copy_of(points, counts->second * s->size);
        EXPECT_OK(gf2n_poly_eval(s->field, found, p, counts->first, found, counts->second));
        for (size_t i = counts->second; i-- > 0; i -= i > 4 ? i / 2 : 0) {
            element value;
            value_at(s, value, p, counts->first, points + i * s->size);
            EXPECT(are_same(s, value, found + i * s->size, 1), "%s: %zu coefficients at point %zu",
                   s->name, counts->first, i);
        }
    }
}
END_TEST

START_TEST(interpolation_undoes_evaluation) {
    static const size_t counts[] = {1, 2, 3, 32, 33, 64, 97, 256};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < (is_quick(s) ? COUNT(counts) : 5); i++) {
        const size_t count = within_field(s, counts[i]);
        const uint8_t *p = clean_array(s, count);
        uint8_t *points = distinct_points(s, count);
        uint8_t *found = buffer_before_guard(count * s->size);
        EXPECT_OK(gf2n_poly_eval(s->field, found, p, count, points, count));
        EXPECT_OK(gf2n_poly_interpolate(s->field, found, points, found, count));
        EXPECT(are_same(s, found, p, count), "%s: %zu points", s->name, count);
        if (count == 1)
            continue;
        memcpy(points, points + (count - 1) * s->size, s->size);
        EXPECT_STATUS(gf2n_poly_interpolate(s->field, found, points, found, count), GF2N_ERR_ZERO);
        EXPECT(are_same(s, found, p, count), "%s: a failure wrote", s->name);
    }
}
END_TEST

void add_polynomial_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, products);
    ADD_FOR_EACH_SUBJECT(tcase, a_product_by_the_fft_in_every_basis);
    ADD_FOR_EACH_SUBJECT(tcase, a_square_in_place);
    ADD_FOR_EACH_SUBJECT(tcase, divisions);
    ADD_FOR_EACH_SUBJECT(tcase, a_short_dividend_is_its_own_remainder);
    ADD_FOR_EACH_SUBJECT(tcase, values);
    ADD_FOR_EACH_SUBJECT(tcase, interpolation_undoes_evaluation);
}
