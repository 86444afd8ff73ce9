#ifndef GF2N_TESTS_ALGEBRA_H
#define GF2N_TESTS_ALGEBRA_H

#include <stdlib.h>

#include "support/test.h"

void add_fft_tests(TCase *tcase);
void add_matrix_tests(TCase *tcase);
void add_polynomial_tests(TCase *tcase);
void add_refusal_tests(TCase *tcase);
void add_root_tests(TCase *tcase);

/* Random, and without stray bits. */
static inline uint8_t *clean_array(const subject *s, size_t count) {
    uint8_t *a = random_array(&s->ref, count);
    for (size_t i = 0; i < count; i++)
        reference_copy(&s->ref, a + i * s->size, a + i * s->size);
    return a;
}

/* The count, or all that the field has if that is fewer. */
static inline size_t within_field(const subject *s, size_t count) {
    const unsigned n = s->ref.degree;
    return n < 24 && count >> n != 0 ? (size_t)1 << n : count;
}

/* Distinct elements, of which one is zero. */
static inline uint8_t *distinct_points(const subject *s, size_t count) {
    uint8_t *points = buffer_before_guard(count * s->size);
    element factor;
    do
        random_bytes(factor, s->size);
    while (reference_is_zero(&s->ref, factor));
    for (size_t i = 0; i < count; i++)
        reference_from_integer(&s->ref, points + i * s->size, (i + count / 2) % count);
    gf2n_scale(s->field, points, factor, points, count);
    return points;
}

/* The value of p, by the array calls that other suites check. */
static inline void value_at(const subject *s, uint8_t *value, const uint8_t *p, size_t count,
                            const uint8_t *point) {
    memset(value, 0, s->size);
    for (size_t i = count; i-- > 0;) {
        gf2n_mul(s->field, value, value, point, 1);
        gf2n_add(s->field, value, value, p + i * s->size, 1);
    }
}

/* Likewise, with `room` coefficients. */
static inline uint8_t *plain_product(const subject *s, const uint8_t *a, size_t a_count,
                                     const uint8_t *b, size_t b_count, size_t room) {
    uint8_t *product = buffer_before_guard(room * s->size);
    for (size_t i = 0; i < b_count; i++)
        gf2n_scale_add(s->field, product + i * s->size, b + i * s->size, a, a_count);
    return product;
}

static inline bool are_same(const subject *s, const uint8_t *a, const uint8_t *b, size_t count) {
    return count == 0 || memcmp(a, b, count * s->size) == 0;
}

/* Long work is for these. The other backends run the same code above their array calls. */
static inline bool is_quick(const subject *s) {
    return gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO && s->ref.degree <= 163 &&
           !s->ref.is_normal &&
           (s->ref.degree <= 32 || strstr(gf2n_cpu_features(), "mul") != NULL) &&
           getenv("GF2N_TEST_EMULATED") == NULL;
}

#endif
