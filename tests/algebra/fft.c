#include "algebra/algebra.h"

/* s_level(y), as the product over its roots. */
static void vanishing_at(const subject *s, uint8_t *value, unsigned level, const uint8_t *y) {
    gf2n_one(s->field, value);
    for (uint64_t root = 0; root >> level == 0; root++) {
        element factor;
        reference_from_integer(&s->ref, factor, root);
        gf2n_add(s->field, factor, factor, y, 1);
        gf2n_mul(s->field, value, value, factor, 1);
    }
}

/* The sum of coefficient i times X_i(y), straight from the header's definition. */
static const uint8_t *defined_value(const subject *s, const uint8_t *coefficients, unsigned levels,
                                    const uint8_t *y) {
    uint8_t *sums = copy_of(coefficients, s->size << levels);
    for (unsigned level = levels; level-- > 0;) {
        element point;
        element at_y;
        element at_point;
        reference_from_integer(&s->ref, point, UINT64_C(1) << level);
        vanishing_at(s, at_y, level, y);
        vanishing_at(s, at_point, level, point);
        EXPECT_OK(gf2n_div(s->field, at_y, at_y, at_point, 1));
        gf2n_scale_add(s->field, sums, at_y, sums + (s->size << level), (size_t)1 << level);
    }
    reference_copy(&s->ref, sums, sums);
    return sums;
}

static void expect_transform(const subject *s, unsigned levels, const uint8_t *shift) {
    const size_t count = (size_t)1 << levels;
    gf2n_fft *fft = NULL;
    EXPECT_OK(gf2n_fft_new(&fft, s->field, levels));
    uint8_t *coefficients = random_array(&s->ref, count);
    uint8_t *data = copy_of(coefficients, count * s->size);
    gf2n_fft_forward(fft, data, shift);
    for (size_t trial = 0; trial < (levels <= 3 ? count : 3); trial++) {
        const size_t i = levels <= 3 ? trial : trial == 0 ? count - 1 : random_below(count);
        element y;
        reference_from_integer(&s->ref, y, i);
        if (shift != NULL)
            gf2n_add(s->field, y, y, shift, 1);
        EXPECT(are_same(s, data + i * s->size, defined_value(s, coefficients, levels, y), 1),
               "%s: value %zu of %zu", s->name, i, count);
    }
    gf2n_fft_inverse(fft, data, shift);
    for (size_t at = 0; at < count * s->size; at += s->size)
        reference_copy(&s->ref, coefficients + at, coefficients + at);
    EXPECT(are_same(s, data, coefficients, count), "%s: the inverse of %zu", s->name, count);
    gf2n_fft_free(fft);
}

START_TEST(every_size) {
    const subject *s = subject_at(_i);
    if (gf2n_field_basis(s->field) != GF2N_BASIS_POLYNOMIAL) {
        gf2n_fft *fft = NULL;
        EXPECT_STATUS(gf2n_fft_new(&fft, s->field, 1), GF2N_ERR_UNSUPPORTED);
        return;
    }
    const size_t most = is_quick(s) ? 32 << 10 : s->size <= 16 ? 32 * s->size : 8 * s->size;
    for (unsigned levels = 0; s->size << levels <= most && levels <= s->ref.degree; levels++) {
        expect_transform(s, levels,
                         (levels + (unsigned)_i) % 2 == 0 ? NULL : random_array(&s->ref, 1));
        release_buffers();
    }
}
END_TEST

START_TEST(the_shift_may_lie_in_the_array) {
    const subject *s = subject_at(_i);
    gf2n_fft *fft = NULL;
    if (gf2n_field_basis(s->field) != GF2N_BASIS_POLYNOMIAL)
        return;
    uint8_t *data = random_array(&s->ref, 4);
    uint8_t *expected = copy_of(data, 4 * s->size);
    EXPECT_OK(gf2n_fft_new(&fft, s->field, 2));
    gf2n_fft_forward(fft, expected, data + s->size);
    gf2n_fft_forward(fft, data, data + s->size);
    EXPECT(are_same(s, data, expected, 4), "%s", s->name);
    gf2n_fft_free(fft);
}
END_TEST

void add_fft_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, every_size);
    ADD_FOR_EACH_SUBJECT(tcase, the_shift_may_lie_in_the_array);
}
