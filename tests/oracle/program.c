/* ZFEC, BACKBLAZE and Leopard's code, whose libraries are not in C, against programs that call
 * them.
 *
 * The command in GF2N_PEER takes a file of k + m shards, then k, m and the absent shards' numbers,
 * and fills those shards in. GF2N_PEER_MATRIX names the matrix. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "oracle/peer.h"

static const size_t shapes[][2] = {{1, 1},  {1, 4},  {2, 2},     {4, 2},   {8, 1},
                                   {10, 4}, {3, 12}, {128, 128}, {200, 56}};

/* Above 256 shards klauspost takes Leopard's code unasked. */
static const size_t leopard_shapes[][2] = {{256, 1},     {255, 2},    {300, 16},   {1, 256},
                                           {16, 300},    {128, 129},  {1000, 200}, {700, 300},
                                           {1024, 1024}, {3334, 6666}};

static void fill_in(const stripe *t, bool parity_alone) {
    char path[] = "shards-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w+b");
    char *command = (char *)buffer_before_guard(100 + 6 * t->count);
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

static gf2n_matrix matrix;

START_TEST(each_rebuilds_what_the_other_encoded) {
    const size_t *shape = matrix == LEOPARD ? leopard_shapes[_i] : shapes[_i];
    exchange_shards(&(peer){8, matrix, encode, rebuild}, shape[0], shape[1]);
}
END_TEST

void add_tests(Suite *suite) {
    const char *name = getenv("GF2N_PEER_MATRIX");
    if (name == NULL)
        return;
    matrix = strcmp(name, "LEOPARD") == 0 ? LEOPARD
             : strcmp(name, "ZFEC") == 0  ? GF2N_MATRIX_ZFEC
                                          : GF2N_MATRIX_BACKBLAZE;
    tcase_add_loop_test(add_case(suite, "program"), each_rebuilds_what_the_other_encoded, 0,
                        (int)(matrix == LEOPARD ? COUNT(leopard_shapes) : COUNT(shapes)));
}
