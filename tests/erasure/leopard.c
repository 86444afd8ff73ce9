/* Leopard's code. tests/oracle compares its bytes with klauspost's, and tests/golden holds them. */
#include "erasure/erasure.h"

/* It always goes by the transform, so this is exhaustive for that way of rebuilding. */
START_TEST(every_pattern_of_loss_in_small_shapes) {
    const size_t k = 1 + (size_t)_i / 5;
    const size_t m = 1 + (size_t)_i % 5;
    const stripe t = encoded_stripe(leopard_code(k, m), 64);
    for (unsigned pattern = 1; pattern < 1U << t.count; pattern++) {
        size_t count = 0;
        for (size_t i = 0; i < t.count; i++)
            if (pattern >> i & 1 && ++count <= m)
                lose(&t, i);
        if (count <= m)
            EXPECT_OK(gf2n_erasure_rebuild(t.code, t.shards, t.present, t.size));
        EXPECT(count > m || stripe_is_intact(&t), "%zu+%zu without %#x", k, m, pattern);
        restore(&t);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(recovery_and_updates) {
    static const size_t shapes[][3] = {{3, 0, 64},      {10, 4, 4160},   {300, 16, 1984},
                                       {16, 300, 1984}, {200, 100, 192}, {70, 257, 64}};
    const stripe t = encoded_stripe(leopard_code(shapes[_i][0], shapes[_i][1]), shapes[_i][2]);
    if (t.m > 0)
        expect_every_kind_of_recovery(&t, "Leopard");
    expect_updates_to_encode(&t, "Leopard");
    gf2n_erasure_free(t.code);
}
END_TEST

/* 1 has the same bits in Leopard's basis, so encoding it reads off a column. */
START_TEST(its_rows_are_in_its_own_basis) {
    const stripe t = encoded_stripe(leopard_code(9, 6), 64);
    const uint8_t *rows = rows_of(t.code, 2);
    for (size_t d = 0; d < t.k; d++) {
        for (size_t i = 0; i < t.k; i++) {
            memset(t.shards[i], 0, t.size);
            t.shards[i][0] = i == d;
        }
        EXPECT_OK(gf2n_erasure_encode(t.code, t.shards, t.size));
        for (size_t p = 0; p < t.m; p++) {
            const uint8_t *entry = rows + 2 * (p * t.k + d);
            EXPECT(t.shards[t.k + p][0] == entry[0] && t.shards[t.k + p][32] == entry[1],
                   "row %zu, column %zu", p, d);
        }
    }
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(refusals) {
    static const size_t too_large[][2] = {{65536, 1}, {65533, 3},    {32769, 16385},
                                          {1, 32769}, {SIZE_MAX, 2}, {2, SIZE_MAX}};
    gf2n_erasure *code = NULL;
    for (size_t i = 0; i < COUNT(too_large); i++)
        EXPECT_STATUS(gf2n_erasure_new_leopard(&code, too_large[i][0], too_large[i][1]),
                      GF2N_ERR_LIMIT);
    EXPECT_STATUS(gf2n_erasure_new_leopard(&code, 0, 2), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_erasure_new_leopard(NULL, 4, 2), GF2N_ERR_ARGUMENT);
    gf2n_erasure_free(leopard_code(32768, 32768));
    gf2n_erasure_free(leopard_code(65532, 3));

    const stripe t = encoded_stripe(leopard_code(4, 3), 128);
    bool corrupt[7];
    t.present[0] = false;
    EXPECT_STATUS(gf2n_erasure_encode(t.code, t.shards, 96), GF2N_ERR_SIZE);
    EXPECT_STATUS(gf2n_erasure_verify(t.code, t.shards, 96), GF2N_ERR_SIZE);
    EXPECT_STATUS(gf2n_erasure_update(t.code, 0, t.shards[0], t.shards + 4, 96), GF2N_ERR_SIZE);
    EXPECT_STATUS(gf2n_erasure_rebuild(t.code, t.shards, t.present, 96), GF2N_ERR_SIZE);
    EXPECT_STATUS(gf2n_erasure_correct(t.code, t.shards, t.present, corrupt, 128),
                  GF2N_ERR_UNSUPPORTED);
    EXPECT(stripe_is_intact(&t), "a refusal wrote");
    gf2n_erasure_free(t.code);
}
END_TEST

void add_leopard_tests(TCase *tcase) {
    if (gf2n_field_get(16) == NULL)
        return;
    tcase_add_loop_test(tcase, every_pattern_of_loss_in_small_shapes, 0, 30);
    tcase_add_loop_test(tcase, recovery_and_updates, 0, 6);
    tcase_add_test(tcase, its_rows_are_in_its_own_basis);
    tcase_add_test(tcase, refusals);
}
