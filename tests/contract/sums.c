/* The functions that sum an array into one element: dot, dot_bits and horner. */
#include "contract/contract.h"

/* Every short length, then ever longer ones, up to where Horner's runs stop growing. */
static size_t next_length(size_t count) {
    return count < 80 ? count + 1 : count * 2 + 3;
}

static size_t longest(const subject *s) {
    return s->size <= 16 ? 22000 : 1400;
}

START_TEST(dot_at_every_length) {
    const subject *s = subject_at(_i);
    const size_t total = s->size == 1 ? 6000 : 700; /* bytes are summed in long chunks */
    const uint8_t *a_end = random_array(&s->ref, total) + total * s->size;
    const uint8_t *b_end = random_array(&s->ref, total) + total * s->size;
    uint8_t *sum = random_array(&s->ref, 1);
    for (size_t count = 0; count <= total; count = next_length(count)) {
        const size_t size = count * s->size;
        element expected;
        reference_dot(&s->ref, expected, a_end - size, b_end - size, count);
        gf2n_dot(s->field, sum, a_end - size, b_end - size, count);
        EXPECT(memcmp(sum, expected, s->size) == 0, "%s: wrong for %zu elements", s->name, count);
    }
}
END_TEST

/* The arrays end at guard pages, and the bits past the count are as random as the others. */
START_TEST(dot_bits_at_every_length) {
    const subject *s = subject_at(_i);
    const size_t total = 700;
    const uint8_t *a_end = random_array(&s->ref, total) + total * s->size;
    uint8_t *sum = random_array(&s->ref, 1);
    uint8_t *bits_end = buffer_before_guard(total) + total;
    for (size_t count = 0; count <= total; count = next_length(count)) {
        const uint8_t *a = a_end - count * s->size;
        uint8_t *bits = bits_end - (count + 7) / 8;
        random_bytes(bits, (count + 7) / 8);
        element expected;
        reference_dot_bits(&s->ref, expected, bits, a, count);
        gf2n_dot_bits(s->field, sum, bits, a, count);
        EXPECT(memcmp(sum, expected, s->size) == 0, "%s: wrong for %zu elements", s->name, count);
    }
}
END_TEST

START_TEST(horner_at_every_length) {
    const subject *s = subject_at(_i);
    const uint8_t *end = random_array(&s->ref, longest(s)) + longest(s) * s->size;
    uint8_t *acc = buffer_before_guard(s->size);
    uint8_t *x = buffer_before_guard(s->size);
    for (size_t count = 0; count <= longest(s); count = next_length(count)) {
        element expected;
        random_bytes(acc, s->size);
        random_bytes(x, s->size);
        memcpy(expected, acc, s->size);
        reference_horner(&s->ref, expected, x, end - count * s->size, count);
        gf2n_horner(s->field, acc, x, end - count * s->size, count);
        EXPECT(memcmp(acc, expected, s->size) == 0, "%s: wrong for %zu elements", s->name, count);
    }
}
END_TEST

/* The manual's formula, power by power: acc x^k + a[0] x^k + ... + a[k - 1] x. */
START_TEST(horner_gives_x_times_the_polynomial) {
    const subject *s = subject_at(_i);
    const size_t count = 5;
    const uint8_t *a = random_array(&s->ref, count);
    const uint8_t *x = random_array(&s->ref, 1);
    uint8_t *acc = random_array(&s->ref, 1);
    element expected = {0};
    element power;
    element term;
    reference_one(&s->ref, power);
    for (size_t i = count; i-- > 0;) {
        reference_mul(&s->ref, power, power, x);
        reference_mul(&s->ref, term, a + i * s->size, power);
        reference_add(&s->ref, expected, expected, term);
    }
    reference_mul(&s->ref, term, acc, power);
    reference_add(&s->ref, expected, expected, term);
    gf2n_horner(s->field, acc, x, a, count);
    EXPECT(memcmp(acc, expected, s->size) == 0, "%s", s->name);
}
END_TEST

START_TEST(horner_at_zero_and_one) {
    const subject *s = subject_at(_i);
    const uint8_t *a = random_array(&s->ref, 101);
    for (uint8_t value = 0; value <= 1; value++) {
        element x = {0};
        if (value == 1)
            reference_one(&s->ref, x);
        element acc = {3};
        element expected = {3};
        reference_horner(&s->ref, expected, x, a, 101);
        gf2n_horner(s->field, acc, x, a, 101);
        EXPECT(memcmp(acc, expected, s->size) == 0, "%s: wrong at %d", s->name, value);
    }
}
END_TEST

START_TEST(single_elements_may_lie_in_the_array) {
    const subject *s = subject_at(_i);
    const size_t count = 101;
    for (size_t place = 0; place < count; place += 50) {
        uint8_t *a = random_array(&s->ref, count);
        uint8_t *inside = a + place * s->size;
        element expected;
        reference_dot(&s->ref, expected, a, a, count);
        gf2n_dot(s->field, inside, a, a, count);
        EXPECT(memcmp(inside, expected, s->size) == 0, "%s: dot into element %zu", s->name, place);

        reference_horner(&s->ref, expected, inside, a, count);
        gf2n_horner(s->field, inside, inside, a, count);
        EXPECT(memcmp(inside, expected, s->size) == 0, "%s: horner in element %zu", s->name, place);

        reference_dot_bits(&s->ref, expected, a, a, count);
        gf2n_dot_bits(s->field, inside, a, a, count);
        EXPECT(memcmp(inside, expected, s->size) == 0, "%s: dot_bits into %zu", s->name, place);
    }
}
END_TEST

START_TEST(sums_of_no_buffers) {
    const subject *s = subject_at(_i);
    element value = {3};
    gf2n_horner(s->field, value, value, NULL, 0);
    EXPECT(value[0] == 3, "%s: horner changed acc", s->name);
    gf2n_dot(s->field, value, NULL, NULL, 0);
    EXPECT(reference_is_zero(&s->ref, value), "%s: the empty sum is not 0", s->name);
    value[0] = 3;
    gf2n_dot_bits(s->field, value, NULL, NULL, 0);
    EXPECT(reference_is_zero(&s->ref, value), "%s: no bits select something", s->name);
}
END_TEST

void add_sum_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, dot_at_every_length);
    ADD_FOR_EACH_SUBJECT(tcase, dot_bits_at_every_length);
    ADD_FOR_EACH_SUBJECT(tcase, horner_at_every_length);
    ADD_FOR_EACH_SUBJECT(tcase, horner_gives_x_times_the_polynomial);
    ADD_FOR_EACH_SUBJECT(tcase, horner_at_zero_and_one);
    ADD_FOR_EACH_SUBJECT(tcase, single_elements_may_lie_in_the_array);
    ADD_FOR_EACH_SUBJECT(tcase, sums_of_no_buffers);
}
