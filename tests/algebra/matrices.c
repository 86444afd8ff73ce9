#include "algebra/algebra.h"

static uint8_t *plain_matrix_product(const subject *s, const uint8_t *a, const uint8_t *b,
                                     size_t rows, size_t inner, size_t columns) {
    uint8_t *product = buffer_before_guard(rows * columns * s->size);
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < inner; j++)
            gf2n_scale_add(s->field, product + i * columns * s->size, a + (i * inner + j) * s->size,
                           b + j * columns * s->size, columns);
    return product;
}

static uint8_t *identity(const subject *s, size_t order) {
    uint8_t *m = buffer_before_guard(order * order * s->size);
    for (size_t i = 0; i < order; i++)
        gf2n_one(s->field, m + i * (order + 1) * s->size);
    return m;
}

/* Upper triangular with its rows reversed, so that pivots must be sought far down. Mixed, it is
 * also times a lower triangular one, and has few zeros. */
static uint8_t *invertible(const subject *s, size_t order, bool is_mixed) {
    const size_t row = order * s->size;
    uint8_t *upper = random_array(&s->ref, order * order);
    uint8_t *lower = random_array(&s->ref, order * order);
    for (size_t i = 0; i < order; i++) {
        uint8_t *reversed = upper + (order - 1 - i) * row;
        memset(reversed, 0, i * s->size);
        reversed[i * s->size] |= 1;
        memset(lower + i * row + i * s->size, 0, row - i * s->size);
        gf2n_one(s->field, lower + i * row + i * s->size);
    }
    return is_mixed ? plain_matrix_product(s, lower, upper, order, order, order) : upper;
}

START_TEST(products) {
    static const size_t shapes[][3] = {{0, 2, 2},   {2, 0, 3},    {2, 2, 0},   {1, 1, 1},
                                       {3, 9, 1},   {2, 3, 15},   {5, 3, 16},  {2, 16, 17},
                                       {5, 33, 40}, {2, 70, 520}, {1, 2, 4100}};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < (is_quick(s) ? COUNT(shapes) : 8); i++) {
        const size_t *n = shapes[i];
        const uint8_t *a = random_array(&s->ref, n[0] * n[1]);
        const uint8_t *b = random_array(&s->ref, n[1] * n[2]);
        uint8_t *product = random_array(&s->ref, n[0] * n[2]);
        EXPECT_OK(gf2n_matrix_mul(s->field, product, a, b, n[0], n[1], n[2]));
        EXPECT(are_same(s, product, plain_matrix_product(s, a, b, n[0], n[1], n[2]), n[0] * n[2]),
               "%s: %zu by %zu by %zu", s->name, n[0], n[1], n[2]);
    }
    uint8_t *a = random_array(&s->ref, 9);
    const uint8_t *square = plain_matrix_product(s, a, a, 3, 3, 3);
    EXPECT_OK(gf2n_matrix_mul(s->field, a, a, a, 3, 3, 3));
    EXPECT(are_same(s, a, square, 9), "%s: in place", s->name);
}
END_TEST

static const size_t orders[] = {0, 1, 2, 5, 17, 16, 35};

static size_t order_count(const subject *s) {
    return is_quick(s) ? COUNT(orders) : s->size <= 8 ? 5 : 4;
}

START_TEST(inverses_and_solutions) {
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < order_count(s); i++) {
        const size_t n = orders[i];
        const uint8_t *a = invertible(s, n, i % 2 == 1);
        uint8_t *inverse = copy_of(a, n * n * s->size);
        EXPECT_OK(gf2n_matrix_invert(s->field, inverse, inverse, n));
        EXPECT(are_same(s, plain_matrix_product(s, a, inverse, n, n, n), identity(s, n), n * n),
               "%s: the inverse of order %zu", s->name, n);

        const size_t columns = i % 4;
        const uint8_t *x = clean_array(s, n * columns);
        uint8_t *b = plain_matrix_product(s, a, x, n, n, columns);
        EXPECT_OK(gf2n_matrix_solve(s->field, b, a, b, n, columns));
        EXPECT(are_same(s, b, x, n * columns), "%s: a system of order %zu", s->name, n);
    }
}
END_TEST

START_TEST(singular_matrices) {
    const subject *s = subject_at(_i);
    for (size_t i = 1; i < order_count(s); i++) {
        const size_t n = orders[i];
        uint8_t *deficient = identity(s, n);
        memset(deficient + random_below(n) * (n + 1) * s->size, 0, s->size);
        const uint8_t *a = plain_matrix_product(s, deficient, invertible(s, n, true), n, n, n);
        a = plain_matrix_product(s, invertible(s, n, i % 2 == 0), a, n, n, n);
        const uint8_t *before = random_array(&s->ref, n * n);
        uint8_t *out = copy_of(before, n * n * s->size);
        EXPECT_STATUS(gf2n_matrix_invert(s->field, out, a, n), GF2N_ERR_SINGULAR);
        EXPECT_STATUS(gf2n_matrix_solve(s->field, out, a, a, n, 1), GF2N_ERR_SINGULAR);
        EXPECT(are_same(s, out, before, n * n), "%s: a failure wrote", s->name);
    }
}
END_TEST

/* A random matrix in reduced echelon form. Its pivots are about `gap` columns apart. */
static uint8_t *reduced(const subject *s, size_t rows, size_t columns, size_t gap, size_t *rank) {
    uint8_t *m = clean_array(s, rows * columns);
    *rank = 0;
    for (size_t column = 0; column < columns; column++) {
        const bool is_pivot = *rank < rows && random_below(gap) == 0;
        for (size_t row = is_pivot ? 0 : *rank; row < rows; row++)
            memset(m + (row * columns + column) * s->size, 0, s->size);
        if (is_pivot)
            gf2n_one(s->field, m + ((*rank)++ * columns + column) * s->size);
    }
    return m;
}

START_TEST(echelon_forms) {
    static const size_t shapes[][3] = {{0, 3, 1},  {3, 0, 1},   {1, 1, 1},   {3, 4, 99}, {6, 3, 1},
                                       {4, 40, 9}, {20, 20, 1}, {21, 50, 2}, {9, 90, 30}};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < (is_quick(s) ? COUNT(shapes) : 6); i++) {
        const size_t rows = shapes[i][0];
        const size_t columns = shapes[i][1];
        size_t rank = 0;
        size_t found = SIZE_MAX;
        const uint8_t *expected = reduced(s, rows, columns, shapes[i][2], &rank);
        uint8_t *a =
            plain_matrix_product(s, invertible(s, rows, i % 2 == 1), expected, rows, rows, columns);
        EXPECT_OK(gf2n_matrix_echelon_vartime(s->field, a, &found, rows, columns));
        EXPECT(found == rank && are_same(s, a, expected, rows * columns), "%s: %zu by %zu", s->name,
               rows, columns);
    }
}
END_TEST

void add_matrix_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, products);
    ADD_FOR_EACH_SUBJECT(tcase, inverses_and_solutions);
    ADD_FOR_EACH_SUBJECT(tcase, singular_matrices);
    ADD_FOR_EACH_SUBJECT(tcase, echelon_forms);
}
