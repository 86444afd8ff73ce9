/* Erasure codes. The shards are secret, and so is a caller's matrix. */
#include "support/stripe.h"
#include "timing/timing.h"

/* With room for whole vectors of every width, and some bytes over. */
static size_t shard_size(const subject *s) {
    return (300 / s->size + 1) * s->size;
}

static uint8_t **secret_shards(size_t count, size_t size) {
    uint8_t **shards = (void *)buffer_before_guard(count * sizeof *shards);
    uint8_t *bytes = secret_bytes(count * size);
    for (size_t i = 0; i < count; i++)
        shards[i] = bytes + i * size;
    return shards;
}

/* Unlike a random one, it recovers every loss. */
static uint8_t *cauchy_rows(const subject *s, size_t k, size_t m) {
    gf2n_erasure *code = named_code(s->field, k, m, GF2N_MATRIX_CAUCHY);
    uint8_t *rows = rows_of(code, s->size);
    gf2n_erasure_free(code);
    return rows;
}

static gf2n_erasure *secret_code(const subject *s, size_t k, size_t m, const uint8_t *rows) {
    gf2n_erasure *code = NULL;
    mark_secret(rows, s->size * k * m);
    EXPECT_NO_LEAK(s->name, gf2n_erasure_new_matrix(&code, s->field, k, m, rows));
    EXPECT(code != NULL, "%s: there is no code to test", s->name);
    return code;
}

static void check_and_free(const subject *s, gf2n_erasure *code) {
    const size_t k = gf2n_erasure_data_count(code);
    const size_t m = gf2n_erasure_parity_count(code);
    const size_t size = shard_size(s);
    uint8_t **shards = secret_shards(k + m, size);
    uint8_t *rows = buffer_before_guard(s->size * k * m);
    EXPECT_NO_LEAK(s->name, gf2n_erasure_rows(code, rows));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_encode(code, shards, size));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_verify(code, shards, size));
    for (size_t first = k - 1; first <= k; first++) /* in place, and apart */
        EXPECT_NO_LEAK(s->name, gf2n_matrix_apply(s->field, shards + first, m, rows,
                                                  (const uint8_t *const *)shards, k, size, true));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_update(code, 1, shards[0], shards + k, size));

    /* The first data shards are lost, and with several parity shards so is the last of those. */
    bool *present = (void *)buffer_before_guard(k + m);
    bool *wanted = (void *)buffer_before_guard(k + m);
    bool *needed = (void *)buffer_before_guard(k + m);
    for (size_t i = 0; i < k + m; i++)
        present[i] = i >= (m + 1) / 2;
    present[k + m - 1] = m == 1;
    wanted[0] = wanted[k + m - 1] = true;

    gf2n_erasure_plan *plan = NULL;
    EXPECT_NO_LEAK(s->name, gf2n_erasure_rebuild(code, shards, present, size));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_plan_new(&plan, code, present, wanted));
    EXPECT(plan != NULL, "%s: there is no plan to test", s->name);
    EXPECT_NO_LEAK(s->name, gf2n_erasure_plan_needs(plan, needed));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_plan_run(plan, shards, size));
    EXPECT(is_secret(shards[0]), "%s: the marks do not reach a rebuilt shard", s->name);
    EXPECT_NO_LEAK(s->name, gf2n_erasure_plan_free(plan));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_free(code));
}

/* A kernel has code for each count of rows, for odd and even counts of columns, and for adding to
 * what an earlier tile has written. */
START_TEST(a_callers_matrix) {
    static const size_t shapes[][2] = {{35, 1}, {4, 2}, {2, 3}, {5, 7}};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        const size_t k = shapes[i][0];
        const size_t m = shapes[i][1];
        check_and_free(s, secret_code(s, k, m, cauchy_rows(s, k, m)));
    }
}
END_TEST

/* Its first two rows are the same, so the solver must pass over one, or fail without the third. */
START_TEST(a_matrix_with_a_useless_row) {
    enum { K = 3, M = 3 };
    const subject *s = subject_at(_i);
    uint8_t *rows = cauchy_rows(s, K, M);
    memcpy(rows + K * s->size, rows, K * s->size);
    gf2n_erasure *code = secret_code(s, K, M, rows);
    uint8_t **shards = secret_shards(K + M, s->size);
    for (int has_third = 0; has_third < 2; has_third++) {
        const bool present[K + M] = {false, false, true, true, true, has_third};
        gf2n_status status = GF2N_OK;
        EXPECT_NO_LEAK(s->name, status = gf2n_erasure_rebuild(code, shards, present, s->size));
        EXPECT_STATUS(status, has_third ? GF2N_OK : GF2N_ERR_SINGULAR);
    }
    gf2n_erasure_free(code);
}
END_TEST

/* Its last row is local to the first two shards, and is chosen for a loss there. */
START_TEST(a_matrix_with_a_local_row) {
    enum { K = 4, M = 3 };
    const subject *s = subject_at(_i);
    uint8_t *rows = cauchy_rows(s, K, M);
    memset(rows + (K * M - 2) * s->size, 0, 2 * s->size);
    gf2n_erasure *code = secret_code(s, K, M, rows);
    const bool present[K + M] = {false, true, true, true, true, true, true};
    const bool wanted[K + M] = {true};
    bool needed[K + M];
    gf2n_erasure_plan *plan = NULL;
    EXPECT_NO_LEAK(s->name, gf2n_erasure_plan_new(&plan, code, present, wanted));
    gf2n_erasure_plan_needs(plan, needed);
    EXPECT(needed[K + M - 1] && !needed[2], "%s: it passed over the local row", s->name);
    gf2n_erasure_plan_free(plan);
    gf2n_erasure_free(code);
}
END_TEST

START_TEST(the_named_matrices) {
    const subject *s = subject_at(_i);
    for (gf2n_matrix matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        gf2n_erasure *code = NULL;
        if (gf2n_erasure_new(&code, s->field, 3, 2, matrix) != GF2N_ERR_UNSUPPORTED)
            check_and_free(s, code);
    }
}
END_TEST

static void check_wide_code(const char *name, gf2n_erasure *code, size_t size) {
    enum { K = 70, M = 90 };
    uint8_t **shards = secret_shards(K + M, size);
    bool present[K + M];
    for (size_t i = 0; i < K + M; i++)
        present[i] = i < K ? i % 4 == 0 : i % 3 != 0;
    EXPECT(gf2n_erasure_scratch_size(code, size) > 0, "%s does not take the transform", name);
    EXPECT_NO_LEAK(name, gf2n_erasure_encode(code, shards, size));
    EXPECT_NO_LEAK(name, gf2n_erasure_verify(code, shards, size));
    EXPECT_NO_LEAK(name, gf2n_erasure_update(code, 1, shards[0], shards + K, size));
    EXPECT_NO_LEAK(name, gf2n_erasure_rebuild(code, shards, present, size));
    EXPECT(is_secret(shards[1]), "%s: the marks do not reach a rebuilt shard", name);
    gf2n_erasure_free(code);
}

START_TEST(the_transform) {
    const subject *s = subject_at(_i);
    check_wide_code(s->name, named_code(s->field, 70, 90, GF2N_MATRIX_CAUCHY), shard_size(s));
    if (s->size <= 2 && is_usual_coding_subject(s)) /* whole steps have a way of their own */
        check_wide_code(s->name, named_code(s->field, 70, 90, GF2N_MATRIX_CAUCHY), 128);
    if (s->size == 2 && is_usual_coding_subject(s))
        check_wide_code("Leopard", leopard_code(70, 90), 192);
}
END_TEST

/* The tiles of a matrix this large are not kept, but prepared at each use. */
START_TEST(a_matrix_too_large_to_cache) {
    enum { K = 1 << 17, M = 3 };
    const subject *s = subject_at(_i);
    gf2n_erasure *code = secret_code(s, K, M, secret_bytes(s->size * K * M));
    uint8_t **parity = secret_shards(M + 1, shard_size(s));
    EXPECT_NO_LEAK(s->name, gf2n_erasure_update(code, K - 1, parity[M], parity, shard_size(s)));
    gf2n_erasure_free(code);
}
END_TEST

void add_erasure_tests(TCase *tcase) {
    for (int i = 0; i < subject_count(); i++) {
        const subject *s = subject_at(i);
        if (!gf2n_field_is_constant_time(s->field) || !has_erasure_codes(s))
            continue;
        tcase_add_loop_test(tcase, a_callers_matrix, i, i + 1);
        tcase_add_loop_test(tcase, a_matrix_with_a_useless_row, i, i + 1);
        tcase_add_loop_test(tcase, a_matrix_with_a_local_row, i, i + 1);
        tcase_add_loop_test(tcase, the_named_matrices, i, i + 1);
        if (gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO)
            tcase_add_loop_test(tcase, the_transform, i, i + 1);
        if (s->size == 16 && s->is_in_manifest)
            tcase_add_loop_test(tcase, a_matrix_too_large_to_cache, i, i + 1);
    }
}
