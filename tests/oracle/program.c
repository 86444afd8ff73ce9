/* ZFEC and BACKBLAZE, whose libraries are not in C, against programs that call them.
 *
 * The command in GF2N_PEER takes a file of k + m shards, then k, m and the absent shards' numbers,
 * and fills those shards in. GF2N_PEER_MATRIX names the matrix. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "oracle/peer.h"

static const size_t shapes[][2] = {{1, 1},  {1, 4},  {2, 2},     {4, 2},   {8, 1},
                                   {10, 4}, {3, 12}, {128, 128}, {200, 56}};

static void fill_in(const stripe *t, bool parity_alone) {
    char path[] = "shards-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w+b");
    char command[2048];
    int length = sprintf(command, "eval \"$GF2N_PEER\" %s %zu %zu", path, t->k, t->m);
    EXPECT(file != NULL, "no scratch file");
    for (size_t i = 0; i < t->count; i++) {
        EXPECT(fwrite(t->shards[i], t->size, 1, file) == 1, "could not write");
        if (parity_alone ? i >= t->k : !t->present[i])
            length += sprintf(command + length, " %zu", i);
    }
    /* NOLINTNEXTLINE(cert-env33-c): running that command is the purpose */
    const bool has_run = fclose(file) == 0 && system(command) == 0;
    file = fopen(path, "rb");
    unlink(path);
    EXPECT(has_run && file != NULL, "the peer failed");
    for (size_t i = 0; i < t->count; i++)
        EXPECT(fread(t->shards[i], t->size, 1, file) == 1, "could not read");
    fclose(file);
}

static void encode(const stripe *t) {
    fill_in(t, true);
}

static void rebuild(const stripe *t) {
    fill_in(t, false);
}

START_TEST(each_rebuilds_what_the_other_encoded) {
    const char *name = getenv("GF2N_PEER_MATRIX");
    EXPECT(name != NULL, "GF2N_PEER_MATRIX is not set");
    const gf2n_matrix matrix = strcmp(name, "ZFEC") == 0 ? GF2N_MATRIX_ZFEC : GF2N_MATRIX_BACKBLAZE;
    exchange_shards(&(peer){8, matrix, encode, rebuild}, shapes[_i][0], shapes[_i][1]);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "program"), each_rebuilds_what_the_other_encoded, 0,
                        COUNT(shapes));
}
