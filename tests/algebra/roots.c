/* The polynomial functions that take variable time. Their answers are built in beforehand. */
#include "algebra/algebra.h"

/* Multiplies the `count` coefficients of p by x + root, in place. Returns their new count. */
static size_t add_root(const subject *s, uint8_t *p, size_t count, const uint8_t *root) {
    memmove(p + s->size, p, count * s->size);
    memset(p, 0, s->size);
    gf2n_scale_add(s->field, p, root, copy_of(p + s->size, count * s->size), count);
    return count + 1;
}

static size_t add_roots(const subject *s, uint8_t *p, size_t count, const uint8_t *roots,
                        size_t root_count) {
    for (size_t i = 0; i < root_count; i++)
        count = add_root(s, p, count, roots + i * s->size);
    return count;
}

/* The first three of `room` coefficients are a multiple of x^2 + x + c that has no root. */
static uint8_t *rootless_quadratic(const subject *s, size_t room) {
    uint8_t *p = buffer_before_guard(room * s->size);
    do
        random_bytes(p, s->size);
    while (gf2n_trace(s->field, p) == 0);
    gf2n_one(s->field, p + s->size);
    gf2n_one(s->field, p + 2 * s->size);
    element factor = {0};
    reference_from_integer(&s->ref, factor, 2);
    gf2n_scale(s->field, p, factor, p, 3);
    return p;
}

static void expect_roots(const subject *s, const uint8_t *roots, size_t count) {
    const size_t room = count + 7; /* with a repeated root, and leading zeros */
    uint8_t *p = rootless_quadratic(s, room);
    add_roots(s, p, add_roots(s, p, 3, roots, count), roots, count < 2 ? count : 2);
    size_t found = SIZE_MAX;
    EXPECT_OK(gf2n_poly_roots_vartime(s->field, p, &found, p, room));
    EXPECT(found == count, "%s: %zu roots, not %zu", s->name, found, count);
    for (size_t i = 0; i < count; i++) {
        size_t j = 0;
        while (j < count && !are_same(s, p + j * s->size, roots + i * s->size, 1))
            j++;
        EXPECT(j < count, "%s: root %zu of %zu is missing", s->name, i, count);
    }
}

START_TEST(roots_among_other_factors) {
    static const size_t counts[] = {0, 3, 1, 2, 40};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < (is_quick(s) ? COUNT(counts) : 2) && (i == 0 || s->size <= 32); i++)
        expect_roots(s, distinct_points(s, within_field(s, counts[i])), within_field(s, counts[i]));
}
END_TEST

START_TEST(roots_that_are_small_integers) {
    const subject *s = subject_at(_i);
    const size_t count = within_field(s, is_quick(s) ? 32 : 0);
    uint8_t *roots = buffer_before_guard(count * s->size);
    for (size_t i = 0; i < count; i++)
        reference_from_integer(&s->ref, roots + i * s->size, i);
    if (count > 0)
        expect_roots(s, roots, count);
}
END_TEST

START_TEST(roots_of_the_shortest_polynomials) {
    const subject *s = subject_at(_i);
    uint8_t *p = random_array(&s->ref, 2);
    uint8_t *root = buffer_before_guard(s->size);
    size_t count = SIZE_MAX;
    p[s->size] |= 1;
    EXPECT_OK(gf2n_poly_roots_vartime(s->field, NULL, &count, p + s->size, 1));
    EXPECT(count == 0, "%s: a constant has a root", s->name);
    EXPECT_OK(gf2n_poly_roots_vartime(s->field, root, &count, p, 2));
    EXPECT(count == 1 && reference_is_quotient(&s->ref, root, p, p + s->size), "%s", s->name);
    EXPECT_STATUS(gf2n_poly_roots_vartime(s->field, root, &count, NULL, 0), GF2N_ERR_ZERO);
    EXPECT_STATUS(
        gf2n_poly_roots_vartime(s->field, root, &count, buffer_before_guard(2 * s->size), 2),
        GF2N_ERR_ZERO);
}
END_TEST

static void expect_gcd(const subject *s, const uint8_t *a, size_t a_count, const uint8_t *b,
                       size_t b_count, const uint8_t *expected, size_t count) {
    uint8_t *gcd = buffer_before_guard((a_count > b_count ? a_count : b_count) * s->size);
    size_t found = SIZE_MAX;
    EXPECT_OK(gf2n_poly_gcd_vartime(s->field, gcd, &found, a, a_count, b, b_count));
    EXPECT(found == count && are_same(s, gcd, expected, count), "%s: of %zu and %zu", s->name,
           a_count, b_count);
}

START_TEST(greatest_common_divisors) {
    enum { ROOM = 16 };
    const subject *s = subject_at(_i);
    const size_t each = within_field(s, 12) / 3;
    const uint8_t *roots = distinct_points(s, 3 * each);
    const uint8_t *zero = buffer_before_guard(ROOM * s->size);
    uint8_t *common = buffer_before_guard(ROOM * s->size);
    gf2n_one(s->field, common);
    const uint8_t *one = copy_of(common, s->size);
    const size_t count = add_roots(s, common, add_root(s, common, 1, roots), roots, each);

    uint8_t *a = rootless_quadratic(s, ROOM);
    expect_gcd(s, a, ROOM, common, count, one, 1);
    add_roots(s, a, add_root(s, a, 3, roots), roots, 2 * each);
    uint8_t *b = copy_of(common, ROOM * s->size);
    const size_t b_count = add_roots(s, b, count, roots + 2 * each * s->size, each);
    expect_gcd(s, a, ROOM, b, b_count, common, count);
    expect_gcd(s, b, b_count, a, ROOM, common, count);

    element factor = {0};
    reference_from_integer(&s->ref, factor, 2);
    gf2n_scale(s->field, b, factor, common, count);
    expect_gcd(s, b, count, NULL, 0, common, count);
    expect_gcd(s, zero, ROOM, b, count, common, count);
    expect_gcd(s, zero, 3, NULL, 0, NULL, 0);
    expect_gcd(s, NULL, 0, NULL, 0, NULL, 0);
}
END_TEST

static void expect_recurrence(const subject *s, const uint8_t *sequence, size_t count,
                              const uint8_t *expected, size_t expected_count) {
    uint8_t *p = buffer_before_guard((count + 1) * s->size);
    size_t found = SIZE_MAX;
    EXPECT_OK(gf2n_poly_recurrence_vartime(s->field, p, &found, sequence, count));
    EXPECT(found == expected_count && are_same(s, p, expected, found), "%s: of %zu terms", s->name,
           count);
}

/* The sums of the powers of some points obey the polynomial that has those roots, reversed. One of
 * them is zero, so its last coefficient is too. */
START_TEST(recurrences) {
    const subject *s = subject_at(_i);
    const size_t degree = within_field(s, 9);
    const uint8_t *points = distinct_points(s, degree);
    uint8_t *monic = buffer_before_guard((degree + 1) * s->size);
    uint8_t *reversed = buffer_before_guard((degree + 1) * s->size);
    uint8_t *sums = buffer_before_guard((2 * degree + 3) * s->size);
    gf2n_one(s->field, monic);
    expect_recurrence(s, NULL, 0, monic, 1);
    expect_recurrence(s, sums, 5, monic, 1);

    add_roots(s, monic, 1, points, degree);
    for (size_t i = 0; i <= degree; i++)
        memcpy(reversed + i * s->size, monic + (degree - i) * s->size, s->size);
    for (size_t i = 0; i < degree; i++) {
        element power;
        gf2n_one(s->field, power);
        for (size_t j = 0; j < 2 * degree + 3; j++) {
            gf2n_add(s->field, sums + j * s->size, sums + j * s->size, power, 1);
            gf2n_mul(s->field, power, power, points + i * s->size, 1);
        }
    }
    expect_recurrence(s, sums, 2 * degree, reversed, degree + 1);
    expect_recurrence(s, sums, 2 * degree + 3, reversed, degree + 1);

    /* Zeros and then a 1 need the longest recurrence that there is. */
    size_t count = 0;
    memset(sums, 0, degree * s->size);
    gf2n_one(s->field, sums + (degree - 1) * s->size);
    EXPECT_OK(gf2n_poly_recurrence_vartime(s->field, monic, &count, sums, degree));
    EXPECT(count == degree + 1, "%s: %zu coefficients", s->name, count);
}
END_TEST

void add_root_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, roots_among_other_factors);
    ADD_FOR_EACH_SUBJECT(tcase, roots_that_are_small_integers);
    ADD_FOR_EACH_SUBJECT(tcase, roots_of_the_shortest_polynomials);
    ADD_FOR_EACH_SUBJECT(tcase, greatest_common_divisors);
    ADD_FOR_EACH_SUBJECT(tcase, recurrences);
}
