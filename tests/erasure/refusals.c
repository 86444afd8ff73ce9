/* Bad arguments get a status, and nothing is written. */
#include "erasure/erasure.h"

static void expect_no_code(const gf2n_field *f, size_t k, size_t m, gf2n_status expected) {
    static const uint8_t rows[1];
    gf2n_erasure *code = (void *)&code;
    EXPECT_STATUS(gf2n_erasure_new(&code, f, k, m, GF2N_MATRIX_CAUCHY), expected);
    EXPECT(code == NULL, "a failure left *out set");
    code = (void *)&code;
    EXPECT_STATUS(gf2n_erasure_new_matrix(&code, f, k, m, rows), expected);
    EXPECT(code == NULL, "a failure left *out set");
}

START_TEST(shapes_past_the_limits) {
    const size_t most = (size_t)1 << 24;
    const gf2n_field *f = gf2n_field_get(64);
    expect_no_code(NULL, 4, 2, GF2N_ERR_ARGUMENT);
    expect_no_code(f, 0, 2, GF2N_ERR_ARGUMENT);
    expect_no_code(f, most + 1, 0, GF2N_ERR_LIMIT);
    expect_no_code(f, 1, most + 1, GF2N_ERR_LIMIT);
    expect_no_code(f, 2, SIZE_MAX, GF2N_ERR_LIMIT);
    expect_no_code(f, 2, SIZE_MAX / 2 + 1, GF2N_ERR_LIMIT);
    expect_no_code(f, SIZE_MAX, SIZE_MAX, GF2N_ERR_LIMIT);
    gf2n_erasure_free(named_code(f, most, 0, GF2N_MATRIX_CAUCHY));
    gf2n_erasure_free(own_code(f, 3, 0, NULL));

    gf2n_erasure *code = NULL;
    gf2n_erasure_free(named_code(f, most, most, GF2N_MATRIX_CAUCHY));
    EXPECT_STATUS(gf2n_erasure_new_matrix(&code, f, 4096, 4097, &most), GF2N_ERR_LIMIT);
    EXPECT_STATUS(gf2n_erasure_new(NULL, f, 4, 2, GF2N_MATRIX_CAUCHY), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new(&code, f, 4, 2, (gf2n_matrix)MATRIX_COUNT), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new(&code, f, 4, 2, (gf2n_matrix)-1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new_matrix(&code, f, 4, 2, NULL), GF2N_ERR_ARGUMENT);
    gf2n_erasure_free(NULL);
    gf2n_erasure_plan_free(NULL);
}
END_TEST

START_TEST(more_shards_than_points) {
    expect_no_code(gf2n_field_get(8), 250, 125, GF2N_ERR_LIMIT);
    expect_no_code(gf2n_field_get(8), 256, 1, GF2N_ERR_LIMIT);
    expect_no_code(gf2n_field_get(16), 65535, 2, GF2N_ERR_LIMIT);
    const stripe t =
        encoded_stripe(named_code(gf2n_field_get(16), 250, 125, GF2N_MATRIX_CAUCHY), 10);
    lose_some(&t, 125);
    EXPECT_OK(gf2n_erasure_rebuild(t.code, t.shards, t.present, t.size));
    EXPECT(stripe_is_intact(&t), "250+125 in GF(2^16)");
    gf2n_erasure_free(t.code);
}
END_TEST

/* Each call would change the stripe if it went ahead. */
static void expect_all_refuse(const stripe *t, const gf2n_erasure *code,
                              const gf2n_erasure_plan *plan, uint8_t *const *shards, size_t size,
                              gf2n_status expected) {
    bool corrupt[6];
    EXPECT_STATUS(gf2n_erasure_encode(code, shards, size), expected);
    EXPECT_STATUS(gf2n_erasure_verify(code, shards, size), expected);
    EXPECT_STATUS(
        gf2n_erasure_update(code, 0, t->shards[0], shards != NULL ? shards + 4 : NULL, size),
        expected);
    EXPECT_STATUS(gf2n_erasure_rebuild(code, shards, t->present, size), expected);
    EXPECT_STATUS(gf2n_erasure_plan_run(plan, shards, size), expected);
    EXPECT_STATUS(gf2n_erasure_correct(code, shards, t->present, corrupt, size), expected);
    EXPECT_STATUS(gf2n_erasure_correct_unconfirmed(code, shards, t->present, corrupt, size),
                  expected);
    EXPECT(stripe_is_intact(t), "a refusal wrote");
}

START_TEST(bad_stripes) {
    const stripe t = encoded_stripe(named_code(gf2n_field_get(64), 4, 2, GF2N_MATRIX_CAUCHY), 80);
    const bool wanted[6] = {true, true};
    bool corrupt[6];
    gf2n_erasure_plan *plan = NULL;
    for (size_t i = 0; i < 2; i++) {
        lose(&t, i);
        memcpy(t.originals[i], t.shards[i], t.size);
    }
    EXPECT_OK(gf2n_erasure_plan_new(&plan, t.code, t.present, wanted));

    uint8_t *const gap[] = {t.shards[0], t.shards[1], t.shards[2], t.shards[3], t.shards[4], NULL};
    expect_all_refuse(&t, NULL, NULL, t.shards, 80, GF2N_ERR_ARGUMENT);
    expect_all_refuse(&t, t.code, plan, NULL, 80, GF2N_ERR_ARGUMENT);
    expect_all_refuse(&t, t.code, plan, gap, 80, GF2N_ERR_ARGUMENT);
    expect_all_refuse(&t, t.code, plan, t.shards, 79, GF2N_ERR_SIZE);
    expect_all_refuse(&t, t.code, plan, t.shards, SIZE_MAX - 7, GF2N_ERR_ARGUMENT);

    uint8_t *const no_output[] = {t.shards[0], NULL,        t.shards[2],
                                  t.shards[3], t.shards[4], t.shards[5]};
    EXPECT_STATUS(gf2n_erasure_plan_run(plan, no_output, 80), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_update(t.code, 4, t.shards[0], t.shards + 4, 80), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_update(t.code, 0, NULL, t.shards + 4, 80), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_rebuild(t.code, t.shards, NULL, 80), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_correct(t.code, t.shards, NULL, corrupt, 80), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_correct(t.code, t.shards, t.present, NULL, 80), GF2N_ERR_ARGUMENT);
    gf2n_erasure_plan_free(plan);

    EXPECT_STATUS(gf2n_erasure_plan_new(NULL, t.code, t.present, wanted), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_plan_new(&plan, NULL, t.present, wanted), GF2N_ERR_ARGUMENT);
    EXPECT(plan == NULL, "a failure left *out set");
    EXPECT_STATUS(gf2n_erasure_plan_new(&plan, t.code, NULL, wanted), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_plan_new(&plan, t.code, t.present, NULL), GF2N_ERR_ARGUMENT);
    t.present[5] = false;
    EXPECT_STATUS(gf2n_erasure_plan_new(&plan, t.code, t.present, wanted), GF2N_ERR_TOO_FEW);
    EXPECT_STATUS(gf2n_erasure_correct(t.code, t.shards, t.present, corrupt, 80), GF2N_ERR_TOO_FEW);
    uint8_t *const none_wanted[] = {NULL, NULL, t.shards[2], t.shards[3], t.shards[4], NULL};
    EXPECT_OK(gf2n_erasure_rebuild(t.code, none_wanted, t.present, 80));
    EXPECT_STATUS(gf2n_erasure_correct(t.code, none_wanted, t.present, corrupt, 80),
                  GF2N_ERR_TOO_FEW);
    EXPECT(stripe_is_intact(&t), "a refusal wrote");
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(codes_that_cannot_correct) {
    static uint8_t *const none[4];
    static bool flags[4];
    const uint8_t rows[] = {1, 1, 1, 2};
    gf2n_erasure *const codes[] = {named_code(gf2n_field_get(8), 1, 3, GF2N_MATRIX_ISAL_RS),
                                   own_code(gf2n_field_get(8), 2, 2, rows)};
    for (size_t i = 0; i < COUNT(codes); i++) {
        EXPECT_STATUS(gf2n_erasure_correct(codes[i], none, flags, flags, 0), GF2N_ERR_UNSUPPORTED);
        gf2n_erasure_free(codes[i]);
    }
}
END_TEST

void add_refusal_tests(TCase *tcase) {
    tcase_add_test(tcase, shapes_past_the_limits);
    tcase_add_test(tcase, bad_stripes);
    if (gf2n_field_get(8) != NULL && gf2n_field_get(16) != NULL) {
        tcase_add_test(tcase, more_shards_than_points);
        tcase_add_test(tcase, codes_that_cannot_correct);
    }
}
