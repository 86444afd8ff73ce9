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

static size_t absent_count(const stripe *t) {
    size_t absent = 0;
    for (size_t i = 0; i < t->count; i++)
        absent += !t->present[i];
    return absent;
}

/* What a call that must write no shard leaves in `corrupt`, which was all true. */
static const bool *expect_refusal(const stripe *t, gf2n_status expected, const char *name) {
    bool *corrupt = memset(buffer_before_guard(t->count), true, t->count);
    uint8_t *before = buffer_before_guard(t->count * t->size);
    for (size_t i = 0; i < t->count; i++)
        memcpy(before + i * t->size, t->shards[i], t->size);
    EXPECT_STATUS(gf2n_erasure_correct(t->code, t->shards, t->present, corrupt, t->size), expected);
    for (size_t i = 0; i < t->count; i++)
        EXPECT(memcmp(before + i * t->size, t->shards[i], t->size) == 0, "%s: a refusal wrote",
               name);
    return corrupt;
}

/* `errors` is the most at any position. At the very bound only the unconfirmed form may write. */
static void expect_corrected(const stripe *t, size_t errors, const char *name) {
    const bool is_at_bound = 2 * errors + absent_count(t) == t->m;
    bool *expected = (void *)buffer_before_guard(t->count);
    bool *corrupt = (void *)buffer_before_guard(t->count);
    for (size_t i = 0; i < t->count; i++) {
        expected[i] = t->present[i] && !shard_is_intact(t, i);
        corrupt[i] = !expected[i];
    }
    if (is_at_bound)
        EXPECT(memcmp(expect_refusal(t, GF2N_ERR_UNCONFIRMED, name), expected, t->count) == 0,
               "%s %zu+%zu: suspected other shards", name, t->k, t->m);
    EXPECT_OK((is_at_bound ? gf2n_erasure_correct_unconfirmed : gf2n_erasure_correct)(
        t->code, t->shards, t->present, corrupt, t->size));
    EXPECT(stripe_is_intact(t), "%s %zu+%zu: wrong bytes", name, t->k, t->m);
    EXPECT(memcmp(corrupt, expected, t->count) == 0, "%s %zu+%zu: blamed other shards", name, t->k,
           t->m);
    restore(t);
}

START_TEST(one_flipped_byte_in_any_shard) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 4, 3, GF2N_MATRIX_CAUCHY), 90 * s->size);
    expect_corrected(&t, 0, s->name);
    for (size_t shard = 0; shard < t.count; shard++) {
        t.shards[shard][shard == 0 ? t.size - 1 : random_below(t.size)] ^= 0xFF;
        expect_corrected(&t, 1, s->name);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* Each position has its own wrong shards, so in all there are far more than the bound. */
START_TEST(scattered_damage_up_to_the_bound) {
    static const size_t shapes[][2] = {{1, 2}, {5, 3}, {3, 8}, {11, 6}};
    const subject *s = subject_at(_i);
    for (gf2n_matrix matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        for (size_t i = 0; i < COUNT(shapes) && matrix != GF2N_MATRIX_ISAL_RS; i++) {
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
                expect_corrected(&t, (t.m - absent) / 2, s->name);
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
    for (int is_one_absent = 0; is_one_absent < 2; is_one_absent++) {
        if (is_one_absent)
            lose(&t, 7);
        for (size_t i = 0; i < elements; i++) {
            if (i > elements / 10)
                damage(&t, 0, i * s->size, s->size);
            if (i % 400 < 170)
                damage(&t, 1 + i / 400 % 6, i * s->size, s->size);
        }
        expect_corrected(&t, 2, s->name);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* Two shards that are wrong in turn are confirmed. They are not once they meet, however late. */
START_TEST(the_bound_holds_for_each_position) {
    const subject *s = subject_at(_i);
    const stripe t =
        encoded_stripe(named_code(s->field, 3, 4, GF2N_MATRIX_CAUCHY), 4200 / s->size * s->size);
    for (size_t errors = 1; errors <= 2; errors++) {
        for (size_t i = 0; i < 6; i++)
            damage(&t, i % 2, i * s->size, s->size);
        for (size_t shard = 0; shard < errors; shard++)
            damage(&t, shard, t.size - s->size, s->size);
        expect_corrected(&t, errors, s->name);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* What is left is one shard away from a stripe of zeros, and that shard is the last good copy. */
START_TEST(zeroed_shards_do_not_outvote_the_last_good_one) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 4, 2, GF2N_MATRIX_CAUCHY), 16 * s->size);
    for (size_t i = 0; i < t.k; i++)
        memset(t.shards[i], 0, t.size);
    memcpy(t.shards[0], "short object", sizeof "short object");
    EXPECT_OK(gf2n_erasure_encode(t.code, t.shards, t.size));
    memset(t.shards[0], 0, t.size);
    memset(t.shards[4], 0, t.size);
    expect_refusal(&t, GF2N_ERR_UNCONFIRMED, s->name);

    t.present[0] = t.present[4] = false;
    EXPECT_OK(gf2n_erasure_rebuild(t.code, t.shards, t.present, t.size));
    EXPECT(memcmp(t.shards[0], "short object", sizeof "short object") == 0, "%s: lost", s->name);
    gf2n_erasure_free(t.code);
}
END_TEST

/* An update of one byte changes three shards of 4+2. Whichever of them it missed, the stripe is
 * one shard from the old data or the new, and nothing says which is meant. */
START_TEST(a_torn_update_is_not_settled_by_a_guess) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 4, 2, GF2N_MATRIX_CAUCHY), 3 * s->size);
    for (unsigned stale = 1; stale < 7; stale++) {
        const size_t changed[] = {random_below(t.k), 4, 5};
        t.shards[changed[0]][random_below(t.size)] ^= (uint8_t)(1 + random_below(255));
        EXPECT_OK(gf2n_erasure_encode(t.code, t.shards, t.size));
        for (size_t i = 0; i < 3; i++)
            if (stale >> i & 1)
                memcpy(t.shards[changed[i]], t.originals[changed[i]], t.size);
        expect_refusal(&t, GF2N_ERR_UNCONFIRMED, s->name);
        restore(&t);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* The worst damage moves a stripe toward another codeword, as near as any can be. */
START_TEST(one_shard_more_than_it_mends_is_always_refused) {
    const subject *s = subject_at(_i);
    for (size_t m = 1; m <= 6; m++) {
        const stripe t = encoded_stripe(named_code(s->field, 3, m, GF2N_MATRIX_CAUCHY), s->size);
        for (size_t absent = 0; absent < m; absent++) {
            const size_t spare = m - absent;
            const size_t errors = (spare - 1) / 2 + 1;
            damage(&t, 2, 0, s->size);
            EXPECT_OK(gf2n_erasure_encode(t.code, t.shards, t.size));
            for (size_t i = 2 + errors; i < t.count; i++) {
                memcpy(t.shards[i], t.originals[i], t.size);
                t.present[i] = i < t.count - absent;
            }
            expect_refusal(&t, spare % 2 == 0 ? GF2N_ERR_UNCONFIRMED : GF2N_ERR_CORRUPT, s->name);
            restore(&t);
        }
        gf2n_erasure_free(t.code);
        release_buffers();
    }
}
END_TEST

START_TEST(without_a_spare_shard_nothing_is_confirmed) {
    const subject *s = subject_at(_i);
    for (size_t m = 0; m <= 2; m++) {
        const stripe t = encoded_stripe(named_code(s->field, 3, m, GF2N_MATRIX_CAUCHY), s->size);
        lose_some(&t, m);
        expect_corrected(&t, 0, s->name);
        gf2n_erasure_free(t.code);
    }
}
END_TEST

START_TEST(a_code_that_uses_every_point) {
    const stripe t = encoded_stripe(named_code(gf2n_field_get(8), 236, 20, (gf2n_matrix)_i), 40);
    lose_some(&t, 4);
    for (size_t at = 0; at < t.size; at++)
        damage_some(&t, 8, at, 1);
    expect_corrected(&t, 8, "8");
    damage(&t, 0, 7, 1);
    damage(&t, 255, 7, 1);
    expect_corrected(&t, 2, "8");
    gf2n_erasure_free(t.code);
}
END_TEST

/* P and Q are worked out here as a RAID controller does, by Horner's rule. */
START_TEST(raid6_names_its_bad_disk) {
    static const size_t disks[] = {1, 2, 6, 254};
    const stripe t =
        encoded_stripe(named_code(gf2n_field_get(8), disks[_i], 2, GF2N_MATRIX_ISAL_RS), 20);
    for (size_t at = 0; at < t.size; at++) {
        unsigned p = 0;
        unsigned q = 0;
        for (size_t disk = t.k; disk-- > 0;) {
            p ^= t.shards[disk][at];
            q = (q << 1 ^ (q & 0x80 ? 0x11D : 0)) ^ t.shards[disk][at];
        }
        EXPECT(t.shards[t.k][at] == p && t.shards[t.k + 1][at] == q, "it is not P and Q");
    }
    for (size_t disk = 0; disk<t.count; disk += t.count - disk> 8 ? 7 : 1) {
        for (size_t at = disk % 3; at < t.size; at++)
            damage(&t, disk, at, 1);
        expect_corrected(&t, 1, "RAID-6");
    }
    gf2n_erasure_free(t.code);
}
END_TEST

/* Damage that could be repaired comes first in the stripe, and then some that cannot. */
START_TEST(beyond_repair_nothing_is_written) {
    const subject *s = subject_at(_i);
    const stripe t =
        encoded_stripe(named_code(s->field, 2, 4, GF2N_MATRIX_CAUCHY), (4200 / s->size) * s->size);
    lose(&t, 1);
    damage(&t, 0, 0, s->size);
    damage_some(&t, 2, t.size - s->size, s->size);
    EXPECT(memchr(expect_refusal(&t, GF2N_ERR_CORRUPT, s->name), false, t.count) == NULL,
           "%s: a refusal named suspects", s->name);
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
        const gf2n_status status =
            gf2n_erasure_correct_unconfirmed(t.code, t.shards, t.present, corrupt, 1);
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
    ADD_FOR_EACH_CODING_SUBJECT(tcase, the_bound_holds_for_each_position);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, zeroed_shards_do_not_outvote_the_last_good_one);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, a_torn_update_is_not_settled_by_a_guess);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, one_shard_more_than_it_mends_is_always_refused);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, without_a_spare_shard_nothing_is_confirmed);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, beyond_repair_nothing_is_written);
    if (gf2n_field_get(8) != NULL) {
        tcase_add_loop_test(tcase, raid6_names_its_bad_disk, 0, 4);
        tcase_add_loop_test(tcase, a_code_that_uses_every_point, 0, GF2N_MATRIX_ISAL_RS);
        tcase_add_loop_test(tcase, garbage_gives_a_near_codeword_or_nothing, 0,
                            GF2N_MATRIX_ISAL_RS);
    }
}
