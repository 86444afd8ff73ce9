/* Against Jerasure, in both directions, at each of its widths. */
#include <jerasure.h>
#include <reed_sol.h>
#include <stdlib.h>

#include "support/stripe.h"
#include "support/test.h"

enum { SIZE = 1024 };

static const int shapes[][2] = {{1, 1}, {1, 4},  {2, 1},  {4, 2},  {6, 3},
                                {8, 1}, {10, 4}, {13, 7}, {3, 12}, {200, 56}};

START_TEST(each_rebuilds_what_the_other_encoded) {
    const int k = shapes[_i / 3][0];
    const int m = shapes[_i / 3][1];
    const int width = 8 << _i % 3;
    const size_t size = (size_t)width / 8;
    const stripe t = encoded_stripe(
        named_code(gf2n_field_get((unsigned)width), (size_t)k, (size_t)m, GF2N_MATRIX_JERASURE),
        SIZE);
    char **shards = (char **)t.shards;
    int *matrix = reed_sol_vandermonde_coding_matrix(k, m, width);
    const uint8_t *rows = rows_of(t.code, size);
    for (size_t i = 0; i < t.k * t.m * size; i++)
        EXPECT(rows[i] == (uint8_t)((unsigned)matrix[i / size] >> i % size * 8),
               "the matrices differ");

    int erasures[257];
    int count = 0;
    lose_some(&t, t.m);
    for (int i = 0; i < k + m; i++)
        if (!t.present[i])
            erasures[count++] = i;
    erasures[count] = -1;
    EXPECT(jerasure_matrix_decode(k, m, width, matrix, 1, erasures, shards, shards + k, SIZE) == 0,
           "Jerasure refused");
    EXPECT(stripe_is_intact(&t), "Jerasure rebuilt wrong bytes from our parity");

    restore(&t);
    for (size_t p = t.k; p < t.count; p++)
        memset(t.shards[p], 0, SIZE);
    jerasure_matrix_encode(k, m, width, matrix, shards, shards + k, SIZE);
    lose_some(&t, t.m);
    EXPECT_OK(gf2n_erasure_rebuild(t.code, t.shards, t.present, SIZE));
    EXPECT(stripe_is_intact(&t), "we rebuilt wrong bytes from Jerasure's parity");
    free(matrix);
    gf2n_erasure_free(t.code);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "jerasure"), each_rebuilds_what_the_other_encoded, 0,
                        3 * COUNT(shapes));
}
