/* encode, verify and update. */
#include "erasure/erasure.h"

/* Its coefficients include 0, 1 and other edge cases. */
static gf2n_erasure *random_code(const subject *s, size_t k, size_t m) {
    uint8_t *rows = random_array(&s->ref, k * m);
    gf2n_erasure *code = own_code(s->field, k, m, rows);
    EXPECT(memcmp(rows_of(code, s->size), rows, k * m * s->size) == 0, "%s: other rows", s->name);
    memset(rows, 0, k * m * s->size); /* they were copied */
    return code;
}

/* Checks every stride-th position against the reference, counting back from the last. */
static void expect_right_parity(const subject *s, const stripe *t, size_t stride) {
    const uint8_t *rows = rows_of(t->code, s->size);
    uint8_t *column = buffer_before_guard(t->k * s->size);
    for (size_t back = s->size; back <= t->size; back += stride * s->size) {
        const size_t at = t->size - back;
        for (size_t d = 0; d < t->k; d++)
            memcpy(column + d * s->size, t->shards[d] + at, s->size);
        for (size_t p = 0; p < t->m; p++) {
            element expected;
            reference_dot(&s->ref, expected, rows + p * t->k * s->size, column, t->k);
            EXPECT(memcmp(t->shards[t->k + p] + at, expected, s->size) == 0,
                   "%s %zu+%zu: parity %zu is wrong at byte %zu of %zu", s->name, t->k, t->m, p, at,
                   t->size);
        }
    }
}

static void check_shape(const subject *s, size_t k, size_t m, size_t elements, size_t stride) {
    const stripe t = encoded_stripe(random_code(s, k, m), elements * s->size);
    expect_right_parity(s, &t, stride);
    EXPECT_OK(gf2n_erasure_verify(t.code, t.shards, t.size));
    gf2n_erasure_free(t.code);
    release_buffers();
}

/* Every count of rows in a tile, with columns alone, in pairs, in fours and in several tiles. */
START_TEST(every_kind_of_tile) {
    static const size_t data_counts[] = {1, 2, 3, 4, 7, 10, 32, 33, 67};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < COUNT(data_counts); i++)
        for (size_t m = 1; m <= (data_counts[i] <= 10 ? 5 : 9); m += data_counts[i] <= 10 ? 1 : 4)
            check_shape(s, data_counts[i], m, 300 / s->size + 3, data_counts[i] <= 4 ? 1 : 5);
}
END_TEST

START_TEST(several_strips) {
    const subject *s = subject_at(_i);
    check_shape(s, 2, 5, 34000 / s->size, 61);
}
END_TEST

/* Any run of positions is a stripe of its own, so each must give the same bytes as the whole. */
START_TEST(every_length_against_guard_pages) {
    enum { K = 3, M = 2, LONGEST = 257 };
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(random_code(s, K, M), LONGEST * s->size);
    expect_right_parity(s, &t, 1);
    uint8_t *at_start[K + M];
    for (size_t i = 0; i < K + M; i++)
        at_start[i] = memcpy(buffer_after_guard(t.size), t.shards[i], t.size);

    for (size_t count = 0; count <= LONGEST;
         count += count < 20 || gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO ? 1 : 37) {
        const size_t size = count * s->size;
        uint8_t *at_end[K + M];
        for (size_t i = 0; i < K + M; i++) {
            at_end[i] = t.shards[i] + t.size - size;
            if (i >= K) {
                memset(at_end[i], 0xAA, size);
                memset(at_start[i], 0xAA, size);
            }
        }
        EXPECT_OK(gf2n_erasure_encode(t.code, at_end, size));
        EXPECT_OK(gf2n_erasure_encode(t.code, at_start, size));
        EXPECT_OK(gf2n_erasure_verify(t.code, at_end, size));
        for (size_t i = 0; i < K + M; i++)
            EXPECT(shard_is_intact(&t, i) && memcmp(at_start[i], t.originals[i], t.size) == 0,
                   "%s: shard %zu is wrong for %zu elements", s->name, i, count);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(every_alignment) {
    enum { K = 3, M = 2 };
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(random_code(s, K, M), (300 / s->size + 1) * s->size);
    uint8_t *room = buffer_after_guard((size_t)(K + M) * 512);
    for (size_t offset = 0; offset < 64; offset++) {
        uint8_t *moved[K + M];
        for (size_t i = 0; i < K + M; i++)
            moved[i] =
                memcpy(room + 512 * i + (offset * (2 * i + 1) + i) % 64, t.shards[i % K], t.size);
        EXPECT_OK(gf2n_erasure_encode(t.code, moved, t.size));
        for (size_t i = K; i < K + M; i++)
            EXPECT(memcmp(moved[i], t.shards[i], t.size) == 0, "%s: offset %zu", s->name, offset);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(verify_sees_one_wrong_bit) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 2, 5, GF2N_MATRIX_CAUCHY),
                                    (4200 / s->size + 1) * s->size);
    for (size_t shard = 0; shard < t.count; shard++) {
        const size_t places[] = {0, random_below(t.size), t.size - 1};
        uint8_t *byte = &t.shards[shard][places[shard % COUNT(places)]];
        const uint8_t bit = (uint8_t)(1U << random_below(8));
        *byte ^= bit;
        EXPECT_STATUS(gf2n_erasure_verify(t.code, t.shards, t.size), GF2N_ERR_CORRUPT);
        *byte ^= bit;
        EXPECT(stripe_is_intact(&t), "%s: verify wrote something", s->name);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(updates_add_up_to_an_encoding) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(random_code(s, 5, 7), (600 / s->size + 1) * s->size);
    for (size_t p = t.k; p < t.count; p++)
        memset(t.shards[p], 0, t.size);
    for (size_t d = t.k; d-- > 0;)
        EXPECT_OK(gf2n_erasure_update(t.code, d, t.shards[d], t.shards + t.k, t.size));
    EXPECT(stripe_is_intact(&t), "%s: shard by shard differs from all at once", s->name);

    const uint8_t *delta = random_array(&s->ref, t.size / s->size);
    for (size_t i = 0; i < t.size; i++)
        t.shards[2][i] ^= delta[i];
    EXPECT_OK(gf2n_erasure_update(t.code, 2, delta, t.shards + t.k, t.size));
    expect_right_parity(s, &t, 3);
    gf2n_erasure_free(t.code);
}
END_TEST

/* An update takes its column out of whichever tile holds it, or prepares it for a long shard. */
START_TEST(updates_of_a_code_of_several_tiles) {
    const subject *s = subject_at(_i);
    const size_t shapes[][3] = {{67, 6, 3}, {2, 5, 17000 / s->size}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        const stripe t =
            encoded_stripe(random_code(s, shapes[i][0], shapes[i][1]), shapes[i][2] * s->size);
        expect_updates_to_encode(&t, s->name);
        gf2n_erasure_free(t.code);
    }
}
END_TEST

START_TEST(codes_share_no_state) {
    const subject *s = subject_at(_i);
    const stripe first =
        encoded_stripe(named_code(s->field, 4, 2, GF2N_MATRIX_CAUCHY), 40 * s->size);
    const gf2n_field *other = gf2n_field_get(s->ref.degree == 64 ? 8 : 64);
    if (other != NULL)
        gf2n_erasure_free(encoded_stripe(named_code(other, 3, 3, GF2N_MATRIX_CAUCHY), 320).code);
    lose_some(&first, 2);
    EXPECT_OK(gf2n_erasure_rebuild(first.code, first.shards, first.present, first.size));
    EXPECT(stripe_is_intact(&first), "%s", s->name);
    gf2n_erasure_free(first.code);
}
END_TEST

void add_encode_tests(TCase *tcase) {
    ADD_FOR_EACH_CODING_SUBJECT(tcase, every_kind_of_tile);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, several_strips);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, every_length_against_guard_pages);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, every_alignment);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, verify_sees_one_wrong_bit);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, updates_add_up_to_an_encoding);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, updates_of_a_code_of_several_tiles);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, codes_share_no_state);
}
