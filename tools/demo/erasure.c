/* Encodes and rebuilds a 10 + 4 stripe. */
#include <stdio.h>
#include <string.h>

#include <gf2n/gf2n.h>

#include "demo.h"
#include "reference/random.h"

#ifdef HAVE_ISAL
#include <isa-l/erasure_code.h>
#endif

enum { K = 10, M = 4, SIZE = 65536 };
enum { ENCODE, REBUILD, PEER, RUNNERS };

static struct {
    gf2n_erasure *code;
    uint8_t *shards[K + M];
    bool present[K + M];
    bool failed;
    /* The gaps keep the shards from all competing for the same lines of the cache. */
    _Alignas(64) uint8_t memory[K + M][SIZE + 64], kept[M][SIZE + 64];
} job;

static void encode(void) {
    job.failed |= gf2n_erasure_encode(job.code, job.shards, SIZE) != GF2N_OK;
}

static void rebuild(void) {
    job.failed |= gf2n_erasure_rebuild(job.code, job.shards, job.present, SIZE) != GF2N_OK;
}

#ifdef HAVE_ISAL

static uint8_t isal_tables[32 * K * M];

static void isal_encode(void) {
    ec_encode_data(SIZE, K, M, isal_tables, job.shards, job.shards + K);
}

static runner open_peer(void) {
    uint8_t generator[K + M][K];
    gf_gen_cauchy1_matrix(generator[0], K + M, K);
    ec_init_tables(K, M, generator[K], isal_tables);
    return (runner){isal_encode, 0};
}

#else

static runner open_peer(void) {
    return (runner){NULL, 0};
}

#endif

static bool data_comes_back(void) {
    random_bytes(job.memory, sizeof job.memory);
    memcpy(job.kept, job.memory, sizeof job.kept);
    encode();
    for (size_t i = 0; i < M; i++)
        memset(job.shards[i], 0, SIZE);
    rebuild();
    return !job.failed && memcmp(job.kept, job.memory, sizeof job.kept) == 0;
}

static bool show_field(const gf2n_field *f) {
    if (gf2n_erasure_new(&job.code, f, K, M, GF2N_MATRIX_CAUCHY) != GF2N_OK)
        return false;
    const bool right = data_comes_back();
    runner runners[RUNNERS] = {{encode, 0}, {rebuild, 0}, open_peer()};
    race(runners, RUNNERS);
    gf2n_erasure_free(job.code);

    char name[16];
    snprintf(name, sizeof name, "GF(2^%u)", gf2n_field_degree(f));
    const double gigabytes = K * SIZE / 1e9;
    printf("%-10s %8.1f %8.1f", name, gigabytes / runners[ENCODE].seconds,
           gigabytes / runners[REBUILD].seconds);
    if (runners[PEER].run != NULL)
        printf(" %14.1f %7.2fx", gigabytes / runners[PEER].seconds,
               runners[PEER].seconds / runners[ENCODE].seconds);
    else
        printf(" %14s %8s", "-", "");
    printf("  %s\n", right ? "ok" : "WRONG");
    return right;
}

bool show_erasure_coding(void) {
    for (size_t i = 0; i < K + M; i++) {
        job.shards[i] = job.memory[i];
        job.present[i] = i >= M;
    }
    printf(
        "\nErasure coding, %d + %d shards of 64 KiB with %d data shards lost, in GB/s of data.\n\n",
        K, M, M);
    printf("%-10s %8s %8s %14s %8s\n", "field", "encode", "rebuild", "ISA-L GF(2^8)", "speed-up");
    bool right = true;
    for (unsigned degree = 8; degree <= 128; degree *= 2)
        if (gf2n_field_get(degree) != NULL)
            right = show_field(gf2n_field_get(degree)) && right;
    return right;
}
