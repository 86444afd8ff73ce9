/* The constant-time promise. Valgrind reports every branch and address that depends on undefined
 * memory, so marking the secrets undefined makes it report those that depend on a secret. */
#include <valgrind/memcheck.h>

#include "support/test.h"
#include "support/typed_fields.h"

#define EXPECT_NO_LEAK(owner, call)                                                                \
    do {                                                                                           \
        const unsigned before_ = VALGRIND_COUNT_ERRORS;                                            \
        (void)(call);                                                                              \
        EXPECT(VALGRIND_COUNT_ERRORS == before_, "%s: %s depends on a secret", owner, #call);      \
    } while (0)

static uint8_t *secret(size_t size) {
    uint8_t *bytes = buffer_after_guard(size);
    random_bytes(bytes, size);
    VALGRIND_MAKE_MEM_UNDEFINED(bytes, size);
    return bytes;
}

/* The controls: if these look-ups by a secret go unnoticed, the other tests prove nothing. */

#define EXPECT_LEAK(call)                                                                          \
    do {                                                                                           \
        const unsigned before_ = VALGRIND_COUNT_ERRORS;                                            \
        VALGRIND_PRINTF("The reports on %s that follow are expected.\n", #call);                   \
        (void)(call);                                                                              \
        EXPECT(VALGRIND_COUNT_ERRORS > before_, "nothing was caught: is this under Valgrind?");    \
    } while (0)

START_TEST(a_table_look_up_is_caught) {
    const typed_field *t = &typed_fields[typed_field_count - 1];
    typed_value r = {.u8 = 2};
    t->inv_vartime(&r, &r); /* builds the tables */
    EXPECT_LEAK(t->inv_vartime(&r, secret(t->type_size)));
}
END_TEST

START_TEST(a_table_backend_is_caught) {
    gf2n_field *f = NULL;
    EXPECT_OK(gf2n_field_new_modulus(&f, typed_fields[0].modulus, GF2N_BACKEND_COMB));
    uint8_t *a = secret(gf2n_field_element_size(f));
    EXPECT_LEAK(gf2n_mul(f, a, a, a, 1));
    gf2n_field_free(f);
}
END_TEST

START_TEST(typed_functions) {
    const typed_field *t = &typed_fields[_i];
    const uint8_t *a = secret(t->type_size);
    const uint8_t *b = secret(t->type_size);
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
        VALGRIND_MAKE_MEM_UNDEFINED(&swap, sizeof swap);
        EXPECT_NO_LEAK(t->id, t->swap_if(&r, secret(t->type_size), swap));
        EXPECT_NO_LEAK(t->id, t->solve_quadratic(&r, a));
    }
}
END_TEST

START_TEST(handle_functions) {
    const subject *s = subject_at(_i);
    const gf2n_field *f = s->field;
    const size_t count = 331; /* enough for whole vectors of bytes, with some left over */
    const uint8_t *a = secret(count * s->size);
    const uint8_t *b = secret(count * s->size);
    uint8_t *r = secret(count * s->size);
    EXPECT_NO_LEAK(s->name, gf2n_add(f, r, a, b, count));
    EXPECT_NO_LEAK(s->name, gf2n_mul(f, r, a, b, count));
    EXPECT_NO_LEAK(s->name, gf2n_sqr(f, r, a, count));
    EXPECT_NO_LEAK(s->name, gf2n_sqrt(f, r, a, count));
    EXPECT_NO_LEAK(s->name, gf2n_inv(f, r, a, count));
    EXPECT_NO_LEAK(s->name, gf2n_div(f, r, a, b, count));
    EXPECT_NO_LEAK(s->name, gf2n_scale(f, r, a, b, count));
    EXPECT_NO_LEAK(s->name, gf2n_scale_add(f, r, a, b, count));
    EXPECT_NO_LEAK(s->name, gf2n_dot(f, r, a, b, count));
    EXPECT_NO_LEAK(s->name, gf2n_horner(f, r, a, b, count));
    EXPECT_NO_LEAK(s->name, gf2n_pow(f, r, a, b, 9));
    EXPECT_NO_LEAK(s->name, gf2n_trace(f, a));
    EXPECT_NO_LEAK(s->name, gf2n_solve_quadratic(f, r, a));
}
END_TEST

/* Both the matrix and the data are secret. */
START_TEST(erasure_functions) {
    enum { K = 7, M = 5 };
    const subject *s = subject_at(_i);
    const size_t size = (300 / s->size + 1) * s->size;
    const uint8_t *rows = secret(s->size * K * M);
    const bool present[K + M] = {0, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 1};
    const bool wanted[K + M] = {1, 0, 0, 0, 0, 0, 0, 0, 1};
    uint8_t *shards[K + M];
    for (size_t i = 0; i < K + M; i++)
        shards[i] = secret(size);

    gf2n_erasure *code = NULL;
    gf2n_erasure_plan *plan = NULL;
    EXPECT_NO_LEAK(s->name, gf2n_erasure_new_matrix(&code, s->field, K, M, rows));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_encode(code, shards, size));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_verify(code, shards, size));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_update(code, 1, shards[0], shards + K, size));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_rebuild(code, shards, present, size));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_plan_new(&plan, code, present, wanted));
    EXPECT(plan != NULL, "%s: there is no plan to test", s->name);
    EXPECT_NO_LEAK(s->name, gf2n_erasure_plan_run(plan, shards, size));
    gf2n_erasure_plan_free(plan);
    gf2n_erasure_free(code);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "secrets");
    tcase_add_test(tcase, a_table_look_up_is_caught);
    tcase_add_test(tcase, a_table_backend_is_caught);
    tcase_add_loop_test(tcase, typed_functions, 0, typed_field_count);
    for (int i = 0; i < subject_count(); i++) {
        if (!gf2n_field_is_constant_time(subject_at(i)->field))
            continue;
        tcase_add_loop_test(tcase, handle_functions, i, i + 1);
        if (has_erasure_codes(subject_at(i)))
            tcase_add_loop_test(tcase, erasure_functions, i, i + 1);
    }
}
