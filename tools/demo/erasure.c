/* Encodes and rebuilds a file as a store would: in 10 + 4 stripes, too many for the caches. */
#include <stdio.h>
#include <string.h>

#include <gf2n/gf2n.h>

#include "demo.h"

#ifdef HAVE_ISAL
#include <isa-l/erasure_code.h>

#include "isal_release.h"
#endif

enum { ENCODE, PEER, RUNNERS };

static struct {
    const store *store;
    gf2n_erasure *code;
    size_t next; /* the stripe that has been out of use for longest */
    uint8_t *shards[K + M];
    bool present[K + M];
    bool failed;
    _Alignas(64) uint8_t kept[M * SHARD_SIZE];
} job;

static void move_to_next_stripe(void) {
    for (size_t i = 0; i < K + M; i++)
        job.shards[i] = shard_of(job.store, job.next, i);
    job.next = (job.next + 1) % job.store->stripes;
}

/* Enough that a run pushes its own writes out of the cache, and pays for that. */
static size_t stripes_in_a_run(void) {
    return 1 + job.store->stripes / 8;
}

static void run(void (*work)(void)) {
    for (size_t i = 0; i < stripes_in_a_run(); i++) {
        move_to_next_stripe();
        work();
    }
}

static void encode(void) {
    job.failed |= gf2n_erasure_encode(job.code, job.shards, SHARD_SIZE) != GF2N_OK;
}

static void rebuild(void) {
    job.failed |= gf2n_erasure_rebuild(job.code, job.shards, job.present, SHARD_SIZE) != GF2N_OK;
}

static void run_encode(void) {
    run(encode);
}

static void run_rebuild(void) {
    run(rebuild);
}

/* Wipes the M shards that begin with this one, and returns whether the work brings them back. */
static bool restores(void (*work)(void), size_t first) {
    memcpy(job.kept, job.shards[first], sizeof job.kept);
    memset(job.shards[first], 0, sizeof job.kept);
    work();
    return memcmp(job.kept, job.shards[first], sizeof job.kept) == 0;
}

#ifdef HAVE_ISAL

static _Alignas(64) uint8_t isal_tables[32 * K * M];

static void isal_encode(void) {
    ec_encode_data(SHARD_SIZE, K, M, isal_tables, job.shards, job.shards + K);
}

static void run_isal_encode(void) {
    run(isal_encode);
}

static runner open_peer(void) {
    uint8_t generator[K + M][K];
    gf_gen_cauchy1_matrix(generator[0], K + M, K);
    ec_init_tables(K, M, generator[K], isal_tables);
    printf("The peer is %s, in GF(2^8), where its parity must equal ours.\n", isal_release());
    return (runner){run_isal_encode, 0};
}

static bool peer_agrees(void) {
    return restores(isal_encode, K);
}

#else

static runner open_peer(void) {
    puts("ISA-L was not found, so there is no peer.");
    return (runner){NULL, 0};
}

static bool peer_agrees(void) {
    return true;
}

#endif

static bool every_stripe_comes_back(unsigned degree) {
    bool right = true;
    for (size_t i = 0; right && i < job.store->stripes; i++) {
        move_to_next_stripe();
        encode();
        right = restores(rebuild, 0) && (degree != 8 || peer_agrees());
    }
    return right;
}

static bool show_field(const gf2n_field *f, runner peer) {
    if (gf2n_erasure_new(&job.code, f, K, M, GF2N_MATRIX_CAUCHY) != GF2N_OK)
        return false;
    bool right = every_stripe_comes_back(gf2n_field_degree(f));
    /* Rebuilding goes first, as the peer writes its own field's parity over ours. */
    runner rebuilding = {run_rebuild, 0};
    race(&rebuilding, 1);
    runner runners[RUNNERS] = {[ENCODE] = {run_encode, 0}, [PEER] = peer};
    race(runners, RUNNERS);
    gf2n_erasure_free(job.code);
    right = right && !job.failed;

    char name[16];
    snprintf(name, sizeof name, "GF(2^%u)", gf2n_field_degree(f));
    const double gigabytes = (double)(stripes_in_a_run() * K * SHARD_SIZE) / 1e9;
    printf("%-10s %8.1f %8.1f", name, gigabytes / rebuilding.seconds,
           gigabytes / runners[ENCODE].seconds);
    if (peer.run != NULL)
        printf(" %8.1f %7.2fx", gigabytes / runners[PEER].seconds,
               runners[PEER].seconds / runners[ENCODE].seconds);
    else
        printf(" %8s %8s", "-", "");
    printf("  %s\n", right ? "ok" : "WRONG");
    return right;
}

bool show_erasure_coding(const store *s) {
    job.store = s;
    for (size_t i = 0; i < K + M; i++)
        job.present[i] = i >= M;
    printf("\nErasure coding of %s, %s %zu MiB of data.\n", s->path,
           s->is_repeated ? "repeated to make" : "as far as", s->stripes * K);
    printf("Stripes of %d + %d shards of 1 MiB are used in turn. Each loses %d data shards, and is "
           "checked.\n",
           K, M, M);
    const runner peer = open_peer();
    printf("Speeds are in GB/s of data.\n\n");
    printf("%-10s %8s %8s %8s %8s\n", "field", "rebuild", "encode", "ISA-L", "speed-up");
    bool right = true;
    for (unsigned degree = 8; degree <= 128; degree *= 2)
        if (gf2n_field_get(degree) != NULL)
            right = show_field(gf2n_field_get(degree), peer) && right;
    return right;
}
