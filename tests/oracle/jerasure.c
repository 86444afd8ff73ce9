/* JERASURE against Jerasure, at each of its widths. */
#include <jerasure.h>
#include <reed_sol.h>
#include <stdlib.h>

#include "oracle/peer.h"

static const size_t shapes[][2] = {{1, 1}, {1, 4},  {2, 1},  {4, 2},  {6, 3},
                                   {8, 1}, {10, 4}, {13, 7}, {3, 12}, {200, 56}};

static int width;
static int *matrix;

static void encode(const stripe *t) {
    char **shards = (char **)t->shards;
    jerasure_matrix_encode((int)t->k, (int)t->m, width, matrix, shards, shards + t->k,
                           (int)t->size);
}

static void rebuild(const stripe *t) {
    char **shards = (char **)t->shards;
    int erasures[257];
    int count = 0;
    for (size_t i = 0; i < t->count; i++)
        if (!t->present[i])
            erasures[count++] = (int)i;
    erasures[count] = -1;
    EXPECT(jerasure_matrix_decode((int)t->k, (int)t->m, width, matrix, 1, erasures, shards,
                                  shards + t->k, (int)t->size) == 0,
           "Jerasure refused");
}

START_TEST(each_rebuilds_what_the_other_encoded) {
    const size_t k = shapes[_i / 3][0];
    const size_t m = shapes[_i / 3][1];
    width = 8 << _i % 3;
    matrix = reed_sol_vandermonde_coding_matrix((int)k, (int)m, width);
    exchange_shards(&(peer){(unsigned)width, GF2N_MATRIX_JERASURE, encode, rebuild}, k, m);
    free(matrix);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "jerasure"), each_rebuilds_what_the_other_encoded, 0,
                        3 * COUNT(shapes));
}
