/* Codes that are wide enough for the transform. Whichever method they take, the bytes must be those
 * of their matrix. */
#include <stdlib.h>

#include "erasure/erasure.h"

static const size_t shapes[][2] = {{17, 17},  {32, 32},  {64, 64}, {100, 29},
                                   {19, 150}, {131, 90}, {600, 70}};

/* Under an emulator it is the kernels that are in question, and a few shapes reach them all. */
static bool is_emulated(void) {
    return getenv("GF2N_TEST_EMULATED") != NULL;
}

/* Slow backends get the first few too. */
static size_t shape_count(const subject *s) {
    if (gf2n_field_backend(s->field) != GF2N_BACKEND_AUTO || is_emulated())
        return 2;
    return COUNT(shapes) - (s->size == 1);
}

/* Returns NULL if the matrix does not suit the field. */
static gf2n_erasure *code_if_suited(const subject *s, size_t k, size_t m, gf2n_matrix matrix) {
    gf2n_erasure *code = NULL;
    const gf2n_status status = gf2n_erasure_new(&code, s->field, k, m, matrix);
    EXPECT(status == GF2N_OK || status == GF2N_ERR_UNSUPPORTED, "%s", gf2n_strerror(status));
    return code;
}

static void expect_parity_of_the_matrix(const subject *s, const stripe *t) {
    gf2n_erasure *direct = own_code(s->field, t->k, t->m, rows_of(t->code, s->size));
    EXPECT(gf2n_erasure_verify(direct, t->shards, t->size) == GF2N_OK,
           "%s %zu+%zu: wrong parity in %zu bytes", s->name, t->k, t->m, t->size);
    gf2n_erasure_free(direct);
}

static void expect_verify_to_see_one_bit(const stripe *t) {
    uint8_t *byte = &t->shards[random_below(t->count)][random_below(t->size)];
    EXPECT_OK(gf2n_erasure_verify(t->code, t->shards, t->size));
    *byte ^= 4;
    EXPECT_STATUS(gf2n_erasure_verify(t->code, t->shards, t->size), GF2N_ERR_CORRUPT);
    *byte ^= 4;
}

/* A plan for a random part of the loss gets only the buffers that it asks for. */
static void expect_a_plan_to_work(const stripe *t, const char *name) {
    bool *wanted = (void *)buffer_before_guard(2 * t->count);
    bool *needed = wanted + t->count;
    uint8_t **shards = (void *)buffer_before_guard(t->count * sizeof *shards);
    const size_t odds = 1 + random_below(3);
    gf2n_erasure_plan *plan = NULL;
    for (size_t i = 0; i < t->count; i++)
        wanted[i] = !t->present[i] && random_below(odds) == 0;
    EXPECT_OK(gf2n_erasure_plan_new(&plan, t->code, t->present, wanted));
    gf2n_erasure_plan_needs(plan, needed);
    for (size_t i = 0; i < t->count; i++)
        shards[i] = wanted[i] || needed[i] ? t->shards[i] : NULL;
    EXPECT_OK(gf2n_erasure_plan_run(plan, shards, t->size));
    for (size_t i = 0; i < t->count; i++) {
        EXPECT(!needed[i] || t->present[i], "%s: it needs an absent shard", name);
        EXPECT(shards[i] == NULL || shard_is_intact(t, i), "%s %zu+%zu: shard %zu", name, t->k,
               t->m, i);
        if (wanted[i])
            lose(t, i);
    }
    gf2n_erasure_plan_free(plan);
}

void expect_recovery(const stripe *t, const char *name) {
    expect_a_plan_to_work(t, name);
    EXPECT_OK(gf2n_erasure_rebuild(t->code, t->shards, t->present, t->size));
    EXPECT(stripe_is_intact(t), "%s %zu+%zu: wrong after rebuilding %zu bytes", name, t->k, t->m,
           t->size);
    restore(t);
}

void expect_every_kind_of_recovery(const stripe *t, const char *name) {
    const size_t counts[] = {t->m > 0, t->m / 2, t->m};
    for (size_t i = 0; i < COUNT(counts); i++) {
        lose_some(t, counts[i]);
        expect_recovery(t, name);
    }
    for (size_t from_the_end = 0; from_the_end < 2; from_the_end++) {
        for (size_t i = 0; i < t->m; i++)
            lose(t, from_the_end ? t->count - 1 - i : i);
        expect_recovery(t, name);
    }
    expect_verify_to_see_one_bit(t);
}

void expect_updates_to_encode(const stripe *t, const char *name) {
    for (size_t p = t->k; p < t->count; p++)
        memset(t->shards[p], 0, t->size);
    for (size_t d = 0; d < t->k; d++)
        EXPECT_OK(gf2n_erasure_update(t->code, d, t->shards[d], t->shards + t->k, t->size));
    EXPECT(stripe_is_intact(t), "%s %zu+%zu: the updates differ", name, t->k, t->m);
}

START_TEST(the_bytes_are_those_of_the_matrix) {
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < shape_count(s); i++) {
        for (gf2n_matrix matrix = 0; matrix < MATRIX_COUNT; matrix++) {
            gf2n_erasure *code = matrix != GF2N_MATRIX_ISAL_RS
                                     ? code_if_suited(s, shapes[i][0], shapes[i][1], matrix)
                                     : NULL;
            if (code == NULL)
                continue;
            /* Whole steps of byte planes take a way of their own. */
            const size_t count =
                random_below(2) == 0 ? 128 / s->size : 1 + random_below(150 / s->size);
            const stripe t = encoded_stripe(code, count * s->size);
            expect_parity_of_the_matrix(s, &t);
            expect_every_kind_of_recovery(&t, s->name);
            gf2n_erasure_free(code);
            release_buffers();
        }
    }
}
END_TEST

/* Only the transform takes scratch, so its size tells which method a call takes. The shapes grow
 * until even one element goes by the transform, and each is tried short and long. */
START_TEST(both_sides_of_the_switch_in_shape_and_size) {
    const subject *s = subject_at(_i);
    const size_t sizes[] = {s->size, 4200 / s->size * s->size};
    bool is_wide = false;
    for (size_t k = 16; !is_wide; k += 1 + k / 16 * 4 * (k > 16)) {
        gf2n_erasure *code = named_code(s->field, k, k, GF2N_MATRIX_CAUCHY);
        EXPECT(k > 16 || gf2n_erasure_scratch_size(code, sizes[1]) == 0, "%s: 16+16 takes scratch",
               s->name);
        EXPECT(k <= 128, "%s never takes the transform", s->name);
        is_wide = gf2n_erasure_scratch_size(code, sizes[0]) > 0;
        for (size_t i = 0; i < COUNT(sizes); i++) {
            const stripe t = encoded_stripe(code, sizes[i]);
            expect_parity_of_the_matrix(s, &t);
            lose_some(&t, k);
            expect_recovery(&t, s->name);
            release_buffers();
        }
        gf2n_erasure_free(code);
    }
}
END_TEST

/* From a few losses, which go the direct way, to many. */
START_TEST(every_count_of_losses) {
    const subject *s = subject_at(_i);
    const stripe t =
        encoded_stripe(named_code(s->field, 110, 70, GF2N_MATRIX_CAUCHY), 288 / s->size * s->size);
    for (size_t count = 1; count <= t.m; count += 1 + count / 8) {
        lose_some(&t, count);
        expect_recovery(&t, s->name);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* It is too large to store its entries. */
START_TEST(entries_on_demand) {
    const subject *s = subject_at(_i);
    for (gf2n_matrix matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        gf2n_erasure *code = code_if_suited(s, 450, 600, matrix);
        if (code == NULL)
            continue;
        const stripe t = encoded_stripe(code, s->size);
        expect_parity_of_the_matrix(s, &t);
        expect_updates_to_encode(&t, s->name);
        gf2n_erasure_free(code);
        release_buffers();
    }
}
END_TEST

/* Against guard pages at both ends, and not aligned. */
START_TEST(the_callers_scratch) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 120, 130, GF2N_MATRIX_CAUCHY),
                                    (1100 / s->size + 1) * s->size);
    const size_t size = gf2n_erasure_scratch_size(t.code, t.size);
    EXPECT(size > 0 && size < 2 * t.count * t.size, "%s takes %zu bytes", s->name, size);
    uint8_t *scratch = buffer_before_guard(size + 1);
    lose(&t, t.k);
    EXPECT_STATUS(gf2n_erasure_encode_with_scratch(t.code, t.shards, t.size, scratch, size - 1),
                  GF2N_ERR_SIZE);
    EXPECT_STATUS(gf2n_erasure_encode_with_scratch(t.code, t.shards, t.size, NULL, size),
                  GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_verify_with_scratch(t.code, t.shards, t.size, scratch + 1, size),
                  GF2N_ERR_CORRUPT);
    EXPECT_OK(
        gf2n_erasure_encode_with_scratch(t.code, t.shards, t.size, buffer_after_guard(size), size));
    EXPECT_OK(gf2n_erasure_verify_with_scratch(t.code, t.shards, t.size, scratch + 1, size));
    EXPECT_OK(gf2n_erasure_encode_with_scratch(t.code, t.shards, 0, NULL, 0));

    gf2n_erasure_plan *plan = NULL;
    bool *wanted = memset(buffer_before_guard(t.count), true, t.count);
    lose_some(&t, t.m - 1);
    EXPECT_OK(gf2n_erasure_plan_new(&plan, t.code, t.present, wanted));
    gf2n_erasure_free(t.code);
    const size_t plan_size = gf2n_erasure_plan_scratch_size(plan, t.size);
    EXPECT_STATUS(gf2n_erasure_plan_run_with_scratch(plan, t.shards, t.size, NULL, 0),
                  GF2N_ERR_SIZE);
    EXPECT_OK(gf2n_erasure_plan_run_with_scratch(plan, t.shards, t.size,
                                                 buffer_before_guard(plan_size), plan_size));
    EXPECT(stripe_is_intact(&t), "%s", s->name);
    gf2n_erasure_plan_free(plan);
}
END_TEST

/* Flips a bit at this offset in so many more of the present shards. */
static void damage(const stripe *t, size_t at, size_t count) {
    while (count > 0) {
        const size_t shard = random_below(t->count);
        if (t->present[shard] && t->shards[shard][at] == t->originals[shard][at]) {
            t->shards[shard][at] ^= (uint8_t)(1U << random_below(8));
            count--;
        }
    }
}

/* The smaller code makes a plan for every position that it must decode, and the larger does not. */
START_TEST(correction_up_to_the_bound) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(
        named_code(s->field, s->size % 4 == 0 ? 10 : 130, 100, GF2N_MATRIX_CAUCHY), 70 * s->size);
    bool *corrupt = (void *)buffer_before_guard(t.count);
    for (size_t most = 39; most <= 41; most++) {
        lose_some(&t, 20 - most / 41);
        damage(&t, 0, 3);
        damage(&t, 9 * s->size, 20);
        damage(&t, t.size - 1, most);
        const gf2n_status status =
            gf2n_erasure_correct(t.code, t.shards, t.present, corrupt, t.size);
        EXPECT(status == (most == 39   ? GF2N_OK
                          : most == 40 ? GF2N_ERR_UNCONFIRMED
                                       : GF2N_ERR_CORRUPT),
               "%s: %zu errors give %s", s->name, most, gf2n_strerror(status));
        if (most == 40)
            EXPECT_OK(
                gf2n_erasure_correct_unconfirmed(t.code, t.shards, t.present, corrupt, t.size));
        EXPECT(stripe_is_intact(&t) == (most <= 40), "%s: %zu errors", s->name, most);
        restore(&t);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* Errors whose first 16 syndromes are zero look like none, until all the syndromes are in. They are
 * a codeword of the code that has only 16 of the parity shards. */
START_TEST(errors_that_hide_from_the_first_syndromes) {
    enum { K = 10, M = 200, HIDDEN = 16 };
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, K, M, GF2N_MATRIX_CAUCHY), s->size);
    const stripe errors =
        encoded_stripe(named_code(s->field, K + M - HIDDEN, HIDDEN, GF2N_MATRIX_CAUCHY), s->size);
    bool corrupt[K + M];
    for (size_t d = 1; d < errors.k; d++)
        memset(errors.shards[d], 0, s->size);
    errors.shards[0][0] |= 1;
    EXPECT_OK(gf2n_erasure_encode(errors.code, errors.shards, s->size));
    /* The two codes' checks differ by the distances from the parity shards that only one has. */
    for (size_t i = 0; i < t.count; i++) {
        for (size_t p = K; p < errors.k; p++) {
            element distance;
            reference_from_integer(&s->ref, distance, i ^ p);
            reference_mul(&s->ref, errors.shards[i], errors.shards[i], distance);
        }
        reference_add(&s->ref, t.shards[i], t.shards[i], errors.shards[i]);
    }
    EXPECT_OK(gf2n_erasure_correct(t.code, t.shards, t.present, corrupt, t.size));
    EXPECT(stripe_is_intact(&t) && corrupt[0] && corrupt[K + M - 1], "%s", s->name);
    gf2n_erasure_free(t.code);
    gf2n_erasure_free(errors.code);
}
END_TEST

void add_wide_tests(TCase *tcase) {
    ADD_FOR_EACH_CODING_SUBJECT(tcase, the_bytes_are_those_of_the_matrix);
    for (int i = 0; i < subject_count(); i++) {
        const subject *s = subject_at(i);
        if (!is_usual_coding_subject(s) || is_emulated())
            continue;
        tcase_add_loop_test(tcase, both_sides_of_the_switch_in_shape_and_size, i, i + 1);
        tcase_add_loop_test(tcase, every_count_of_losses, i, i + 1);
        tcase_add_loop_test(tcase, the_callers_scratch, i, i + 1);
        tcase_add_loop_test(tcase, correction_up_to_the_bound, i, i + 1);
        if (s->size == 2 || s->size == 8) {
            tcase_add_loop_test(tcase, errors_that_hide_from_the_first_syndromes, i, i + 1);
            tcase_add_loop_test(tcase, entries_on_demand, i, i + 1);
        }
    }
}
