/* Local codes, and mending a loss from few shards. */
#include "erasure/erasure.h"

static gf2n_erasure *local_code(const gf2n_field *f, size_t k, size_t groups, size_t global) {
    gf2n_erasure *code = NULL;
    EXPECT_OK(gf2n_erasure_new_local(&code, f, k, groups, global));
    return code;
}

/* Sets of shards are bit masks here. Returns those that the plan reads, or 0 if there is none. */
static unsigned mend(const stripe *t, unsigned absent, unsigned wanted, gf2n_status expected) {
    bool marked[32];
    for (size_t i = 0; i < t->count; i++) {
        marked[i] = wanted >> i & 1;
        if (absent >> i & 1)
            lose(t, i);
    }
    gf2n_erasure_plan *plan = NULL;
    EXPECT_STATUS(gf2n_erasure_plan_new(&plan, t->code, t->present, marked), expected);
    const bool *needed = plan != NULL ? run_on_needed_shards(plan, t, marked) : NULL;
    unsigned read = 0;
    for (size_t i = 0; needed != NULL && i < t->count; i++)
        read |= (unsigned)needed[i] << i;
    gf2n_erasure_plan_free(plan);
    restore(t);
    return read;
}

START_TEST(the_rows_are_xors_and_then_cauchy) {
    const subject *s = subject_at(_i);
    gf2n_erasure *code = local_code(s->field, 6, 3, 2);
    gf2n_erasure *cauchy = named_code(s->field, 6, 2, GF2N_MATRIX_CAUCHY);
    const uint8_t *rows = rows_of(code, s->size);
    EXPECT(gf2n_erasure_parity_count(code) == 5, "%s: it has other parity", s->name);
    for (size_t i = 0; i < 18; i++) {
        const element expected = {i % 6 / 2 == i / 6};
        EXPECT(memcmp(rows + i * s->size, expected, s->size) == 0, "%s: entry %zu", s->name, i);
    }
    EXPECT(memcmp(rows + 18 * s->size, rows_of(cauchy, s->size), 12 * s->size) == 0,
           "%s: other global rows", s->name);
    gf2n_erasure_free(cauchy);
    gf2n_erasure_free(code);
}
END_TEST

/* Each shard's size takes the adding kernel through all its steps. */
START_TEST(a_group_of_any_size_is_summed) {
    static const size_t shapes[][2] = {{1, 1}, {2, 7}, {6, 301}, {70, 45}};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        const stripe t =
            encoded_stripe(local_code(s->field, 2 * shapes[i][0], 2, 1), shapes[i][1] * s->size);
        lose(&t, t.k - 1);
        expect_recovery(&t, s->name);
        gf2n_erasure_free(t.code);
    }
}
END_TEST

START_TEST(one_loss_more_than_the_global_rows_is_always_recovered) {
    static const size_t shapes[][3] = {{12, 2, 2}, {6, 3, 3}, {4, 4, 0}, {5, 1, 2}};
    const size_t *shape = shapes[_i];
    const stripe t = encoded_stripe(local_code(gf2n_field_get(8), shape[0], shape[1], shape[2]), 9);
    for (unsigned absent = 1; absent < 1U << t.count; absent++) {
        size_t count = 0;
        for (unsigned rest = absent; rest != 0; rest &= rest - 1)
            count++;
        if (count > shape[2] + 1)
            continue;
        for (size_t i = 0; i < t.count; i++)
            if (absent >> i & 1)
                lose(&t, i);
        expect_recovery(&t, "local");
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* LRC(12,2,2): ours, and as a caller's matrix with its global rows last or first. */
START_TEST(a_lone_loss_reads_only_its_group) {
    gf2n_erasure *code = local_code(gf2n_field_get(8), 12, 2, 2);
    const unsigned first_local = _i == 2 ? 14 : 12;
    if (_i > 0) {
        const uint8_t *ours = rows_of(code, 1);
        uint8_t rows[48];
        for (size_t i = 0; i < sizeof rows; i++)
            rows[i] = ours[(i + (_i == 2 ? 24 : 0)) % sizeof rows];
        gf2n_erasure_free(code);
        code = own_code(gf2n_field_get(8), 12, 4, rows);
    }
    const stripe t = encoded_stripe(code, 100);
    for (unsigned g = 0; g < 2; g++) {
        const unsigned group = 0x3FU << 6 * g | 1U << (first_local + g);
        const unsigned others = 0xFFFF & ~group;
        for (unsigned rest = group; rest != 0; rest &= rest - 1) {
            const unsigned lost = rest & (0 - rest);
            const unsigned another = rest & (rest - 1) ? rest : group;
            EXPECT(mend(&t, lost, lost, GF2N_OK) == (group ^ lost), "with all present");
            EXPECT(mend(&t, lost | others, lost, GF2N_OK) == (group ^ lost), "with six present");
            mend(&t, another | others, lost, GF2N_ERR_TOO_FEW);
        }
    }
    mend(&t, 0xF, 0x1, GF2N_ERR_SINGULAR);
    gf2n_erasure_free(code);
}
END_TEST

START_TEST(the_lightest_row_that_is_enough_is_chosen) {
    const uint8_t rows[5][5] = {
        {1, 2, 3, 4, 5}, {7, 1, 1, 0, 0}, {3, 0, 0, 0, 9}, {0, 0, 0, 1, 0}, {0, 5, 0, 0, 1}};
    const stripe t = encoded_stripe(own_code(gf2n_field_get(8), 5, 5, rows), 33);
    EXPECT(mend(&t, 0x01, 0x01, GF2N_OK) == 0x090, "the lightest");
    EXPECT(mend(&t, 0x81, 0x01, GF2N_OK) == 0x046, "the lightest is absent");
    EXPECT(mend(&t, 0x11, 0x01, GF2N_OK) == 0x046, "the lightest has another loss");
    EXPECT(mend(&t, 0x09, 0x09, GF2N_OK) == 0x190, "two losses, with a row each");
    gf2n_erasure_free(t.code);
}
END_TEST

/* The work must not grow with the square of what is absent. */
START_TEST(nearly_all_of_a_long_code_may_be_absent) {
    enum { K = 1 << 17, GROUPS = 8 };
    static bool present[K + GROUPS];
    static const bool wanted[K + GROUPS] = {true};
    gf2n_erasure *code = local_code(gf2n_field_get(64), K, GROUPS, 0);
    memset(present + 1, true, K / GROUPS - 1);
    present[K] = true;
    gf2n_erasure_plan *plan = NULL;
    EXPECT_OK(gf2n_erasure_plan_new(&plan, code, present, wanted));
    gf2n_erasure_plan_free(plan);
    gf2n_erasure_free(code);
}
END_TEST

START_TEST(bad_local_shapes) {
    const gf2n_field *f = gf2n_field_get(8);
    gf2n_erasure *code = (void *)&code;
    EXPECT_STATUS(gf2n_erasure_new_local(NULL, f, 12, 2, 2), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new_local(&code, NULL, 12, 2, 2), GF2N_ERR_ARGUMENT);
    EXPECT(code == NULL, "a failure left *out set");
    EXPECT_STATUS(gf2n_erasure_new_local(&code, f, 0, 1, 2), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new_local(&code, f, 12, 0, 2), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new_local(&code, f, 12, 5, 2), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new_local(&code, f, 12, 24, 2), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new_local(&code, f, 250, 5, 2), GF2N_ERR_LIMIT);
    EXPECT_STATUS(gf2n_erasure_new_local(&code, f, 12, 2, SIZE_MAX), GF2N_ERR_LIMIT);
    EXPECT_STATUS(gf2n_erasure_new_local(&code, gf2n_field_get(64), 1 << 20, 16, 1),
                  GF2N_ERR_LIMIT);
    gf2n_erasure_free(local_code(f, 250, 5, 1));
}
END_TEST

void add_local_tests(TCase *tcase) {
    ADD_FOR_EACH_CODING_SUBJECT(tcase, the_rows_are_xors_and_then_cauchy);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, a_group_of_any_size_is_summed);
    tcase_add_test(tcase, nearly_all_of_a_long_code_may_be_absent);
    if (gf2n_field_get(8) != NULL) {
        tcase_add_loop_test(tcase, one_loss_more_than_the_global_rows_is_always_recovered, 0, 4);
        tcase_add_loop_test(tcase, a_lone_loss_reads_only_its_group, 0, 3);
        tcase_add_test(tcase, the_lightest_row_that_is_enough_is_chosen);
        tcase_add_test(tcase, bad_local_shapes);
    }
}
