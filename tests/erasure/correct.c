/* correct. */
#include "erasure/erasure.h"

static void damage(const stripe *t, size_t shard, size_t at, size_t element_size) {
    uint8_t *symbol = t->shards[shard] + at;
    do
        random_bytes(symbol, element_size);
    while (memcmp(symbol, t->originals[shard] + at, element_size) == 0);
}

/* Leaves exactly `count` more present shards wrong at this position. */
static void damage_some(const stripe *t, size_t count, size_t at, size_t element_size) {
    while (count > 0) {
        const size_t shard = random_below(t->count);
        if (t->present[shard] &&
            memcmp(t->shards[shard] + at, t->originals[shard] + at, element_size) == 0) {
            damage(t, shard, at, element_size);
            count--;
        }
    }
}

static void expect_corrected(const stripe *t, const char *name) {
    bool *expected = (void *)buffer_before_guard(t->count);
    bool *corrupt = (void *)buffer_before_guard(t->count);
    for (size_t i = 0; i < t->count; i++) {
        expected[i] = t->present[i] && !shard_is_intact(t, i);
        corrupt[i] = !expected[i];
    }
    EXPECT_OK(gf2n_erasure_correct(t->code, t->shards, t->present, corrupt, t->size));
    EXPECT(stripe_is_intact(t), "%s %zu+%zu: wrong bytes", name, t->k, t->m);
    EXPECT(memcmp(corrupt, expected, t->count) == 0, "%s %zu+%zu: blamed other shards", name, t->k,
           t->m);
    restore(t);
}

START_TEST(one_flipped_byte_in_any_shard) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 4, 2, GF2N_MATRIX_CAUCHY), 90 * s->size);
    expect_corrected(&t, s->name);
    for (size_t shard = 0; shard < t.count; shard++) {
        t.shards[shard][shard == 0 ? t.size - 1 : random_below(t.size)] ^= 0xFF;
        expect_corrected(&t, s->name);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* Each position has its own wrong shards, so in all there are far more than the bound. */
START_TEST(scattered_damage_up_to_the_bound) {
    static const size_t shapes[][2] = {{1, 2}, {5, 3}, {3, 8}, {11, 6}};
    const subject *s = subject_at(_i);
    for (gf2n_matrix matrix = 0; matrix < GF2N_MATRIX_ISAL_RS; matrix++) {
        for (size_t i = 0; i < COUNT(shapes); i++) {
            gf2n_erasure *code = NULL;
            if (gf2n_erasure_new(&code, s->field, shapes[i][0], shapes[i][1], matrix) ==
                GF2N_ERR_UNSUPPORTED)
                continue;
            const stripe t = encoded_stripe(code, 9 * s->size);
            for (size_t absent = 0; absent <= t.m; absent++) {
                lose_some(&t, absent);
                for (size_t at = 0; at < t.size; at += s->size)
                    damage_some(
                        &t, at % 2 == 0 ? (t.m - absent) / 2 : random_below((t.m - absent) / 2 + 1),
                        at, s->size);
                expect_corrected(&t, s->name);
            }
            gf2n_erasure_free(code);
            release_buffers();
        }
    }
}
END_TEST

START_TEST(long_runs_of_damage) {
    const subject *s = subject_at(_i);
    const size_t elements = 8500 / s->size;
    const stripe t =
        encoded_stripe(named_code(s->field, 3, 5, GF2N_MATRIX_CAUCHY), elements * s->size);
    lose(&t, 7);
    for (size_t i = 0; i < elements; i++) {
        if (i > elements / 10)
            damage(&t, 0, i * s->size, s->size);
        if (i % 400 < 170)
            damage(&t, 1 + i / 400 % 6, i * s->size, s->size);
    }
    expect_corrected(&t, s->name);
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(a_code_that_uses_every_point) {
    const stripe t = encoded_stripe(named_code(gf2n_field_get(8), 236, 20, (gf2n_matrix)_i), 40);
    lose_some(&t, 4);
    for (size_t at = 0; at < t.size; at++)
        damage_some(&t, 8, at, 1);
    expect_corrected(&t, "8");
    damage(&t, 0, 7, 1);
    damage(&t, 255, 7, 1);
    expect_corrected(&t, "8");
    gf2n_erasure_free(t.code);
}
END_TEST

/* With r = 2e - 1 shards to spare, e errors are always noticed and never mistaken for fewer. */
START_TEST(beyond_repair_nothing_is_written) {
    const subject *s = subject_at(_i);
    const stripe t =
        encoded_stripe(named_code(s->field, 2, 4, GF2N_MATRIX_CAUCHY), (4200 / s->size) * s->size);
    lose(&t, 1);
    damage(&t, 0, 0, s->size);
    damage_some(&t, 2, t.size - s->size, s->size);
    for (size_t i = 0; i < t.count; i++)
        memcpy(t.originals[i], t.shards[i], t.size);
    bool corrupt[6] = {false, true, false, true, false, true};
    EXPECT_STATUS(gf2n_erasure_correct(t.code, t.shards, t.present, corrupt, t.size),
                  GF2N_ERR_CORRUPT);
    EXPECT(stripe_is_intact(&t) && !corrupt[0] && corrupt[1], "%s: a refusal wrote", s->name);
    gf2n_erasure_free(t.code);
}
END_TEST

/* In a small field, garbage often lies near some codeword. Success must mean just that. */
START_TEST(garbage_gives_a_near_codeword_or_nothing) {
    const stripe t = encoded_stripe(named_code(gf2n_field_get(8), 100, 4, (gf2n_matrix)_i), 1);
    int successes = 0;
    for (int trial = 0; trial < 300; trial++) {
        bool corrupt[104];
        for (size_t i = 0; i < t.count; i++)
            t.originals[i][0] = t.shards[i][0] = (uint8_t)random_word();
        const gf2n_status status = gf2n_erasure_correct(t.code, t.shards, t.present, corrupt, 1);
        size_t changed = 0;
        for (size_t i = 0; i < t.count; i++)
            changed += !shard_is_intact(&t, i);
        if (status == GF2N_OK)
            EXPECT(changed <= 2 && gf2n_erasure_verify(t.code, t.shards, 1) == GF2N_OK,
                   "false success");
        else
            EXPECT(status == GF2N_ERR_CORRUPT && changed == 0, "%s", gf2n_strerror(status));
        successes += status == GF2N_OK;
    }
    EXPECT(successes > 0 && successes < 300, "the trials missed a case");
    gf2n_erasure_free(t.code);
}
END_TEST

void add_correct_tests(TCase *tcase) {
    ADD_FOR_EACH_CODING_SUBJECT(tcase, one_flipped_byte_in_any_shard);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, scattered_damage_up_to_the_bound);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, long_runs_of_damage);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, beyond_repair_nothing_is_written);
    if (gf2n_field_get(8) != NULL) {
        tcase_add_loop_test(tcase, a_code_that_uses_every_point, 0, GF2N_MATRIX_ISAL_RS);
        tcase_add_loop_test(tcase, garbage_gives_a_near_codeword_or_nothing, 0,
                            GF2N_MATRIX_ISAL_RS);
    }
}
