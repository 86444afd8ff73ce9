/* Isomorphisms between the subjects of each degree. */
#include "contract/contract.h"

enum { ELEMENTS = 41 };

static uint8_t *converted(const gf2n_field *from, const gf2n_field *to, const uint8_t *a,
                          size_t count) {
    gf2n_iso *iso = NULL;
    uint8_t *image = buffer_before_guard(count * gf2n_field_element_size(to));
    EXPECT_OK(gf2n_iso_new(&iso, from, to));
    gf2n_iso_apply(iso, image, a, count);
    gf2n_iso_free(iso);
    return image;
}

/* The next subject of the same degree, going round. */
static const subject *partner(int index) {
    const unsigned degree = subject_at(index)->ref.degree;
    do
        index = (index + 1) % subject_count();
    while (subject_at(index)->ref.degree != degree);
    return subject_at(index);
}

/* The default field if the manifest has it, which makes that the oracle for every backend. */
static const subject *first_of_degree(unsigned degree) {
    int index = 0;
    while (subject_at(index)->ref.degree != degree)
        index++;
    return subject_at(index);
}

START_TEST(sums_and_products_are_preserved) {
    const subject *to = first_of_degree(subject_at(_i)->ref.degree);
    const subject *s = subject_at(_i);
    const size_t size = ELEMENTS * s->size;
    uint8_t *values = random_array(&s->ref, (size_t)4 * ELEMENTS); /* a, b, a + b, a * b */
    gf2n_one(s->field, values);
    gf2n_add(s->field, values + 2 * size, values, values + size, ELEMENTS);
    gf2n_mul(s->field, values + 3 * size, values, values + size, ELEMENTS);

    const uint8_t *images = converted(s->field, to->field, values, (size_t)4 * ELEMENTS);
    EXPECT(!reference_is_zero(&to->ref, images), "%s to %s loses 1", s->name, to->name);
    for (const uint8_t *a = images; a < images + size; a += s->size)
        EXPECT(reference_is_sum(&to->ref, a + 2 * size, a, a + size) &&
                   reference_is_product(&to->ref, a + 3 * size, a, a + size),
               "%s to %s", s->name, to->name);
}
END_TEST

START_TEST(a_round_trip_by_way_of_a_third_field_changes_nothing) {
    const subject *second = partner(_i);
    const subject *third = first_of_degree(second->ref.degree);
    const subject *s = subject_at(_i);
    const uint8_t *a = random_array(&s->ref, ELEMENTS);
    const uint8_t *b = converted(s->field, second->field, a, ELEMENTS);
    const uint8_t *c = converted(second->field, third->field, b, ELEMENTS);
    const uint8_t *back = converted(third->field, s->field, c, ELEMENTS);
    const bool same_field =
        strcmp(gf2n_field_modulus(s->field), gf2n_field_modulus(second->field)) == 0;
    for (size_t at = 0; at < ELEMENTS * s->size; at += s->size) {
        element canonical;
        reference_copy(&s->ref, canonical, a + at);
        EXPECT(memcmp(back + at, canonical, s->size) == 0, "%s by way of %s and %s", s->name,
               second->name, third->name);
        EXPECT(!same_field || memcmp(b + at, canonical, s->size) == 0,
               "%s to %s is not the identity", s->name, second->name);
    }
}
END_TEST

static bool is_less(const subject *s, const uint8_t *a, const uint8_t *b) {
    for (size_t i = s->size; i-- > 0;)
        if (a[i] != b[i])
            return a[i] < b[i];
    return false;
}

/* In the default field the least root is x. The n conjugates of a root are all the roots. */
START_TEST(x_goes_to_the_least_root_of_the_default_modulus) {
    const subject *s = subject_at(_i);
    gf2n_field *standard = NULL;
    EXPECT_OK(gf2n_field_new(&standard, s->ref.degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO));
    reference defined;
    reference_open(&defined, gf2n_field_modulus(standard));
    const element x = {2};
    const uint8_t *root = converted(standard, s->field, x, 1);
    gf2n_field_free(standard);

    element one;
    element value;
    element conjugate;
    reference_one(&s->ref, one);
    reference_one(&s->ref, value);
    memcpy(conjugate, root, s->size);
    for (unsigned i = s->ref.degree; i-- > 0;) {
        reference_mul(&s->ref, value, value, root);
        if (defined.modulus[i / 64] >> i % 64 & 1)
            reference_add(&s->ref, value, value, one);
        reference_mul(&s->ref, conjugate, conjugate, conjugate);
        EXPECT(!is_less(s, conjugate, root), "%s has a lesser root", s->name);
    }
    EXPECT(reference_is_zero(&s->ref, value), "%s: the image of x is no root", s->name);
}
END_TEST

START_TEST(in_place_and_with_no_elements) {
    const subject *to = partner(_i);
    const subject *s = subject_at(_i);
    const size_t size = ELEMENTS * s->size;
    const uint8_t *a = random_array(&s->ref, ELEMENTS);
    uint8_t *apart = buffer_before_guard(size);
    uint8_t *in_place = memcpy(buffer_after_guard(size), a, size);
    gf2n_iso *iso = NULL;
    EXPECT_OK(gf2n_iso_new(&iso, s->field, to->field));
    gf2n_iso_apply(iso, apart, a, ELEMENTS);
    gf2n_iso_apply(iso, in_place, in_place, ELEMENTS);
    gf2n_iso_apply(iso, NULL, NULL, 0);
    gf2n_iso_free(iso);
    EXPECT(memcmp(in_place, apart, size) == 0, "%s to %s", s->name, to->name);
}
END_TEST

static void expect_refusal(const gf2n_field *from, const gf2n_field *to, gf2n_status expected) {
    gf2n_iso *iso = (gf2n_iso *)buffer_after_guard(1);
    EXPECT_STATUS(gf2n_iso_new(&iso, from, to), expected);
    EXPECT(iso == NULL, "a failure left *out set");
}

START_TEST(bad_arguments_are_refused) {
    const subject *s = subject_at(0);
    EXPECT_STATUS(gf2n_iso_new(NULL, s->field, s->field), GF2N_ERR_ARGUMENT);
    expect_refusal(NULL, s->field, GF2N_ERR_ARGUMENT);
    expect_refusal(s->field, NULL, GF2N_ERR_ARGUMENT);
    for (int i = 0; i < subject_count(); i++) {
        const subject *other = subject_at(i);
        if (other->ref.degree != s->ref.degree)
            expect_refusal(s->field, other->field, GF2N_ERR_ARGUMENT);
    }
    gf2n_field *large = NULL;
    EXPECT_OK(gf2n_field_new(&large, 1025, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO));
    expect_refusal(large, large, GF2N_ERR_LIMIT);
    gf2n_field_free(large);
    gf2n_iso_free(NULL);
}
END_TEST

void add_iso_tests(TCase *tcase) {
    int count = 0; /* the subjects are in order of degree */
    while (count < subject_count() && subject_at(count)->ref.degree <= 1024)
        count++;
    tcase_add_loop_test(tcase, sums_and_products_are_preserved, 0, count);
    tcase_add_loop_test(tcase, a_round_trip_by_way_of_a_third_field_changes_nothing, 0, count);
    tcase_add_loop_test(tcase, in_place_and_with_no_elements, 0, count);
    tcase_add_loop_test(tcase, x_goes_to_the_least_root_of_the_default_modulus, 0, count);
    tcase_add_test(tcase, bad_arguments_are_refused);
}
