/* rebuild, and plans. */
#include "erasure/erasure.h"

static void expect_rebuilt(const stripe *t, const char *name) {
    EXPECT_OK(gf2n_erasure_rebuild(t->code, t->shards, t->present, t->size));
    EXPECT(stripe_is_intact(t), "%s %zu+%zu: wrong bytes", name, t->k, t->m);
    restore(t);
}

START_TEST(every_pattern_of_loss) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 4, 3, GF2N_MATRIX_CAUCHY), 11 * s->size);
    for (unsigned pattern = 0; pattern < 1U << t.count; pattern++) {
        size_t lost = 0;
        for (size_t i = 0; i < t.count; i++) {
            if (pattern >> i & 1) {
                lose(&t, i);
                lost++;
            }
        }
        if (lost <= t.m) {
            expect_rebuilt(&t, s->name);
            continue;
        }
        EXPECT_STATUS(gf2n_erasure_rebuild(t.code, t.shards, t.present, t.size), GF2N_ERR_TOO_FEW);
        for (size_t i = 0; i < t.count; i++)
            EXPECT(t.present[i] ? shard_is_intact(&t, i) : t.shards[i][0] == 0x5C,
                   "a refusal wrote");
        restore(&t);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(boundary_counts) {
    static const size_t shapes[][2] = {{1, 0},   {1, 1}, {1, 255}, {255, 1},
                                       {256, 0}, {3, 9}, {40, 13}};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        const stripe t = encoded_stripe(
            named_code(s->field, shapes[i][0], shapes[i][1], GF2N_MATRIX_CAUCHY), 9 * s->size);
        expect_rebuilt(&t, s->name);
        lose_some(&t, t.m);
        expect_rebuilt(&t, s->name);
        gf2n_erasure_free(t.code);
        release_buffers();
    }
}
END_TEST

START_TEST(shards_of_no_bytes_need_no_buffers) {
    gf2n_erasure *code = named_code(subject_at(_i)->field, 2, 2, GF2N_MATRIX_CAUCHY);
    uint8_t *const none[4] = {NULL};
    const bool present[4] = {false, true, true, true};
    bool corrupt[4] = {true, true, true, true};
    EXPECT_OK(gf2n_erasure_encode(code, none, 0));
    EXPECT_OK(gf2n_erasure_verify(code, none, 0));
    EXPECT_OK(gf2n_erasure_update(code, 1, NULL, none, 0));
    EXPECT_OK(gf2n_erasure_rebuild(code, none, present, 0));
    EXPECT_OK(gf2n_erasure_correct(code, none, present, corrupt, 0));
    EXPECT(!corrupt[0] && !corrupt[3], "nothing was corrupt");
    gf2n_erasure_free(code);
}
END_TEST

START_TEST(only_the_wanted_shard_is_rebuilt) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 4, 2, GF2N_MATRIX_CAUCHY), 70 * s->size);
    lose(&t, 0);
    lose(&t, 5);
    uint8_t *const some[] = {NULL, t.shards[1], t.shards[2], t.shards[3], t.shards[4], t.shards[5]};
    EXPECT_OK(gf2n_erasure_rebuild(t.code, some, t.present, t.size));
    EXPECT(shard_is_intact(&t, 5), "%s: by rebuild", s->name);

    lose(&t, 5);
    const bool wanted[] = {false, true, false, false, false, true}; /* 1 is present, and stays */
    gf2n_erasure_plan *plan = NULL;
    EXPECT_OK(gf2n_erasure_plan_new(&plan, t.code, t.present, wanted));
    EXPECT_OK(gf2n_erasure_plan_run(plan, t.shards, t.size));
    for (size_t i = 0; i < t.size; i++)
        EXPECT(t.shards[0][i] == 0x5C, "%s: an unwanted shard was written", s->name);
    EXPECT(shard_is_intact(&t, 1) && shard_is_intact(&t, 5), "%s: by a plan", s->name);
    gf2n_erasure_plan_free(plan);
    gf2n_erasure_free(t.code);
}
END_TEST

const bool *run_on_needed_shards(const gf2n_erasure_plan *plan, const stripe *t,
                                 const bool *wanted) {
    bool *needed = memset(buffer_before_guard(t->count), 1, t->count);
    uint8_t **shards = (void *)buffer_before_guard(t->count * sizeof *shards);
    size_t needed_count = 0;
    gf2n_erasure_plan_needs(plan, needed);
    for (size_t i = 0; i < t->count; i++) {
        EXPECT(t->present[i] || !needed[i], "it needs an absent shard");
        needed_count += needed[i];
        shards[i] = needed[i] || (wanted[i] && !t->present[i]) ? t->shards[i] : NULL;
    }
    EXPECT(needed_count <= t->k, "it needs more than k shards");
    EXPECT_OK(gf2n_erasure_plan_run(plan, shards, t->size));
    for (size_t i = 0; i < t->count; i++)
        EXPECT(!wanted[i] || shard_is_intact(t, i), "shard %zu has wrong bytes", i);
    return needed;
}

START_TEST(a_plan_outlives_its_code_and_reads_data_first) {
    const subject *s = subject_at(_i);
    gf2n_erasure *code = named_code(s->field, 4, 4, GF2N_MATRIX_CAUCHY);
    const stripe stripes[] = {encoded_stripe(code, 5 * s->size),
                              encoded_stripe(code, 150 * s->size)};
    const bool present[] = {true, false, true, true, false, true, true, true};
    const bool wanted[] = {false, true, false, false, false, false, false, false};
    const bool expected[] = {true, false, true, true, false, true, false, false};
    gf2n_erasure_plan *plan = NULL;
    EXPECT_OK(gf2n_erasure_plan_new(&plan, code, present, wanted));
    gf2n_erasure_free(code);
    for (size_t i = 0; i < COUNT(stripes); i++) {
        lose(&stripes[i], 1);
        lose(&stripes[i], 4);
        EXPECT(memcmp(run_on_needed_shards(plan, &stripes[i], wanted), expected, sizeof expected) ==
                   0,
               "%s: it needs other shards", s->name);
    }
    gf2n_erasure_plan_free(plan);
}
END_TEST

/* The rank of the chosen shards' rows in the generator matrix, by the reference arithmetic. */
static size_t rank_of(const subject *s, const stripe *t, const bool *chosen) {
    const size_t row_size = t->k * s->size;
    const uint8_t *parity = rows_of(t->code, s->size);
    uint8_t *rows = buffer_before_guard(t->count * row_size);
    for (size_t i = 0; i < t->count; i++) {
        if (chosen[i] && i < t->k)
            rows[i * row_size + i * s->size] = 1;
        else if (chosen[i])
            memcpy(rows + i * row_size, parity + (i - t->k) * row_size, row_size);
    }
    size_t rank = 0;
    for (uint8_t *row = rows; row < rows + t->count * row_size; row += row_size) {
        size_t pivot = 0;
        while (pivot < row_size && reference_is_zero(&s->ref, row + pivot))
            pivot += s->size;
        rank += pivot < row_size;
        for (uint8_t *below = row + row_size;
             pivot < row_size && below < rows + t->count * row_size; below += row_size) {
            element factor;
            element term;
            memcpy(factor, below + pivot, s->size);
            for (size_t at = 0; at < row_size; at += s->size) {
                reference_mul(&s->ref, term, row + at, factor);
                reference_mul(&s->ref, below + at, below + at, row + pivot);
                reference_add(&s->ref, below + at, below + at, term);
            }
        }
    }
    return rank;
}

START_TEST(singular_exactly_when_undetermined) {
    enum { K = 4, M = 4 };
    const subject *s = subject_at(_i);
    int singular = 0;
    int solved_without_full_rank = 0;
    for (int trial = 0; trial < 120; trial++) {
        uint8_t *rows = buffer_before_guard((size_t)K * M * s->size);
        for (size_t i = 0; i < (size_t)K * M; i++)
            rows[i * s->size] = (uint8_t)(random_below(2) * (1 + random_below(2)));
        const stripe t = encoded_stripe(own_code(s->field, K, M, rows), 3 * s->size);
        const size_t lost = 3 + random_below(4);
        lose_some(&t, lost);
        bool wanted[K + M];
        bool known[K + M];
        for (size_t i = 0; i < K + M; i++) {
            wanted[i] = random_below(3) == 0;
            known[i] = t.present[i] || wanted[i];
        }
        const size_t rank = rank_of(s, &t, t.present);
        const bool determined = rank_of(s, &t, known) == rank;
        gf2n_erasure_plan *plan = NULL;
        EXPECT_STATUS(gf2n_erasure_plan_new(&plan, t.code, t.present, wanted),
                      determined ? GF2N_OK
                      : lost > M ? GF2N_ERR_TOO_FEW
                                 : GF2N_ERR_SINGULAR);
        if (determined)
            run_on_needed_shards(plan, &t, wanted);
        singular += !determined && lost <= M;
        solved_without_full_rank += determined && rank < K;
        gf2n_erasure_plan_free(plan);
        gf2n_erasure_free(t.code);
        release_buffers();
    }
    EXPECT(singular > 0 && solved_without_full_rank > 0, "%s: the trials missed a case", s->name);
}
END_TEST

START_TEST(the_loss_that_defeats_isal_rs) {
    static const size_t lost[] = {5, 8, 9, 11, 13, 14, 16, 17, 18, 19};
    const gf2n_matrix matrix = _i == 0 ? GF2N_MATRIX_CAUCHY : GF2N_MATRIX_ISAL_RS;
    const stripe t = encoded_stripe(named_code(gf2n_field_get(8), 10, 10, matrix), 100);
    for (size_t i = 0; i < COUNT(lost); i++)
        lose(&t, lost[i]);
    if (matrix == GF2N_MATRIX_ISAL_RS) {
        EXPECT_STATUS(gf2n_erasure_rebuild(t.code, t.shards, t.present, t.size), GF2N_ERR_SINGULAR);
        for (size_t i = 0; i < COUNT(lost); i++)
            EXPECT(t.shards[lost[i]][0] == 0x5C, "a refusal wrote");
        /* One more shard settles it, though the first ten present are still those. */
        memcpy(t.shards[16], t.originals[16], t.size);
        t.present[16] = true;
    }
    expect_rebuilt(&t, "8");
    gf2n_erasure_free(t.code);
}
END_TEST

void add_rebuild_tests(TCase *tcase) {
    ADD_FOR_EACH_CODING_SUBJECT(tcase, every_pattern_of_loss);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, boundary_counts);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, shards_of_no_bytes_need_no_buffers);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, only_the_wanted_shard_is_rebuilt);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, a_plan_outlives_its_code_and_reads_data_first);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, singular_exactly_when_undetermined);
    if (gf2n_field_get(8) != NULL) {
        tcase_add_loop_test(tcase, the_loss_that_defeats_isal_rs, 0, 2);
    }
}
