/* The typed functions, those of inline.h, arithmetic on handles, and the hashes. */
#include "reference/dense_modulus.h"
#include "reference/inline_fields.h"
#include "support/open.h"
#include "timing/timing.h"

START_TEST(typed_functions) {
    const typed_field *t = &typed_fields[_i];
    const uint8_t *a = secret_bytes(t->type_size);
    const uint8_t *b = secret_bytes(t->type_size);
    typed_value r;
    EXPECT_NO_LEAK(t->id, t->add(&r, a, b));
    EXPECT_NO_LEAK(t->id, t->mul(&r, a, b));
    EXPECT_NO_LEAK(t->id, t->div(&r, a, b));
    EXPECT_NO_LEAK(t->id, t->sqr(&r, a));
    EXPECT_NO_LEAK(t->id, t->sqrt(&r, a));
    EXPECT_NO_LEAK(t->id, t->inv(&r, a));
    EXPECT_NO_LEAK(t->id, t->trace(a));
    EXPECT_NO_LEAK(t->id, t->is_zero(a));
    EXPECT_NO_LEAK(t->id, t->load(&r, a));
    EXPECT_NO_LEAK(t->id, t->store(&r, a));
    if (t->degree > 128) {
        bool swap = true;
        mark_secret(&swap, sizeof swap);
        EXPECT_NO_LEAK(t->id, t->swap_if(&r, secret_bytes(t->type_size), swap));
        EXPECT_NO_LEAK(t->id, t->solve_quadratic(&r, a));
    }
}
END_TEST

/* A result that has lost its mark would hide what later code does with it. */
#define EXPECT_SECRET_RESULT(name, result, call)                                                   \
    do {                                                                                           \
        EXPECT_NO_LEAK(name, call);                                                                \
        EXPECT(is_secret(result), "%s: the marks do not reach the result of %s", name, #call);     \
    } while (0)

START_TEST(inline_functions) {
    const typed_field *t = &usable_inline_fields()->fields[_i];
    const uint8_t *a = secret_bytes(t->type_size);
    const uint8_t *b = secret_bytes(t->type_size);
    uint8_t *r = buffer_before_guard(t->type_size);
    EXPECT_SECRET_RESULT(t->id, r, t->mul(r, a, b));
    EXPECT_SECRET_RESULT(t->id, r, t->add(r, a, b));
    EXPECT_SECRET_RESULT(t->id, r, t->sqr(r, a));
    EXPECT_SECRET_RESULT(t->id, r, t->load(r, a));
    EXPECT_SECRET_RESULT(t->id, r, t->store(r, a));
}
END_TEST

START_TEST(hashes) {
    static const size_t sizes[] = {5, 16, 100, 1300};
    gf2n_hash hash;
    EXPECT_NO_LEAK("hash", gf2n_hash_init(&hash, (gf2n_hash_kind)_i, secret_bytes(16)));
    for (size_t i = 0; i < COUNT(sizes); i++) {
        uint8_t *acc = secret_bytes(16);
        EXPECT_SECRET_RESULT("hash", acc,
                             gf2n_hash_update(&hash, acc, secret_bytes(sizes[i]), sizes[i]));
    }
}
END_TEST

static void check_arrays(const gf2n_field *f, const char *name, size_t count) {
    const size_t size = count * gf2n_field_element_size(f);
    const uint8_t *a = secret_bytes(size);
    const uint8_t *b = secret_bytes(size);
    uint8_t *r = secret_bytes(size);
    EXPECT_SECRET_RESULT(name, r, gf2n_add(f, r, a, b, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_mul(f, r, a, b, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_sqr(f, r, a, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_sqrt(f, r, a, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_inv(f, r, a, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_div(f, r, a, b, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_scale(f, r, a, b, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_scale_add(f, r, a, b, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_dot(f, r, a, b, count));
    /* MemorySanitizer follows no carry, so it takes a sum of no elements for a public 0. */
    uint8_t *bits = memset(buffer_before_guard(size), 0x55, size);
    mark_secret(bits, size);
    EXPECT_SECRET_RESULT(name, r, gf2n_dot_bits(f, r, bits, b, count));
    EXPECT_SECRET_RESULT(name, r, gf2n_horner(f, r, a, b, count));
}

static void check_single_elements(const gf2n_field *f, const char *name) {
    enum { EXPONENT_SIZE = 3 };
    const uint8_t *a = secret_bytes(gf2n_field_element_size(f));
    const uint8_t *exponent = secret_bytes(EXPONENT_SIZE);
    uint8_t *r = secret_bytes(gf2n_field_element_size(f));
    EXPECT_SECRET_RESULT(name, r, gf2n_pow(f, r, a, exponent, EXPONENT_SIZE));
    EXPECT_NO_LEAK(name, gf2n_trace(f, a));
    EXPECT_NO_LEAK(name, gf2n_solve_quadratic(f, r, a));
}

/* The count chooses the code: one element, part of a vector, or whole vectors and a remainder. */
START_TEST(handle_functions) {
    const subject *s = subject_at(_i);
    check_arrays(s->field, s->name, 1);
    check_arrays(s->field, s->name, 27);
    check_arrays(s->field, s->name, s->size <= 16 ? 331 : 139);
    check_single_elements(s->field, s->name);
}
END_TEST

static void check_and_free(gf2n_field *f, const char *name) {
    check_arrays(f, name, 19);
    check_single_elements(f, name);
    gf2n_field_free(f);
}

/* These have code that no subject reaches. */
START_TEST(long_fields) {
    check_and_free(open_degree(1345, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO), "1345-sparse");
    check_and_free(open_modulus("532,531,0", GF2N_BACKEND_AUTO), "532, with a dense reciprocal");
    check_and_free(open_modulus(random_modulus(320).text, GF2N_BACKEND_AUTO), "320-dense");
}
END_TEST

START_TEST(long_normal_bases) {
    check_and_free(open_degree(593, GF2N_BASIS_NORMAL, GF2N_BACKEND_AUTO), "593-normal");
    check_and_free(open_degree(1026, GF2N_BASIS_NORMAL, GF2N_BACKEND_AUTO), "1026-normal");
}
END_TEST

void add_arithmetic_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, typed_functions, 0, typed_field_count);
    tcase_add_loop_test(tcase, inline_functions, 0, usable_inline_fields()->count);
    tcase_add_loop_test(tcase, hashes, GF2N_HASH_GHASH, GF2N_HASH_POLYVAL + 1);
    for (int i = 0; i < subject_count(); i++)
        if (gf2n_field_is_constant_time(subject_at(i)->field))
            tcase_add_loop_test(tcase, handle_functions, i, i + 1);
    /* Without a multiplier, AUTO is PORTABLE. */
    if (*gf2n_cpu_features() == '\0' || strstr(gf2n_cpu_features(), "mul") != NULL) {
        tcase_add_test(tcase, long_fields);
        tcase_add_test(tcase, long_normal_bases);
    }
}
