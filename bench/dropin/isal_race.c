/* Races the drop-in against ISA-L at every size, in one process and on the same bytes.
 *
 * Usage: gf2n-isal-race ORIGINAL DROPIN, each the path of a libisal.so.2 */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "isal/isal.h"

enum { MOST_K = 20, MOST_M = 12, ARENA_SIZE = 512 << 20, FROM_MEMORY = 48 << 20, LEAST_ROUNDS = 7 };

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct library {
    __typeof__(ec_init_tables) *init;
    __typeof__(ec_encode_data) *encode;
    __typeof__(ec_encode_data_update) *update;
    __typeof__(xor_gen) *sum;
    _Alignas(64) uint8_t tables[MOST_K * MOST_M * ISAL_TABLE_SIZE];
} library;

typedef enum { ENCODE, UPDATE, XOR } operation;

typedef struct work {
    operation operation;
    int k, m;
} work;

typedef struct shards {
    const char *name;
    int size;
    bool is_from_memory; /* the stripes of the whole arena in turn, or else one again and again */
} shards;

static uint8_t *arena;

static void *find(void *handle, const char *name) {
    void *address = handle != NULL ? dlsym(handle, name) : NULL;
    if (address == NULL) {
        fprintf(stderr, "gf2n-isal-race: %s\n", dlerror());
        exit(2);
    }
    return address;
}

static void *open_library(library *l, const char *path) {
    void *handle = dlopen(path, RTLD_NOW);
    *(void **)&l->init = find(handle, "ec_init_tables");
    *(void **)&l->encode = find(handle, "ec_encode_data");
    *(void **)&l->update = find(handle, "ec_encode_data_update");
    *(void **)&l->sum = find(handle, "xor_gen");
    return handle;
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static size_t stride_of(shards s) {
    return ((size_t)s.size + 63) / 64 * 64 + (s.size < 4096 ? 0 : 64);
}

static double time_calls(library *l, work w, shards s, size_t calls) {
    static size_t next;
    const size_t stripe_size = (size_t)(w.k + w.m) * stride_of(s);
    uint8_t *p[MOST_K + MOST_M];
    const double start = seconds();
    for (size_t call = 0; call < calls; call++) {
        if (call == 0 || s.is_from_memory) {
            next =
                s.is_from_memory && next + 2 * stripe_size <= ARENA_SIZE ? next + stripe_size : 0;
            for (size_t i = 0; i < COUNT(p); i++)
                p[i] = arena + next + i % (size_t)(w.k + w.m) * stride_of(s);
        }
        if (w.operation == ENCODE)
            l->encode(s.size, w.k, w.m, l->tables, p, p + w.k);
        else if (w.operation == UPDATE)
            l->update(s.size, w.k, w.m, 1, l->tables, p[0], p + w.k);
        else
            l->sum(w.k + 1, s.size, (void **)p);
    }
    const double taken = seconds() - start;
#ifdef __x86_64__ /* ISA-L leaves the upper halves in use, which would slow the other side */
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroupper");
#endif
    return taken;
}

static void check_same_bytes(library sides[2], work w, shards s) {
    const size_t size = (size_t)w.m * stride_of(s);
    uint8_t *parity = arena + (size_t)w.k * stride_of(s);
    s.is_from_memory = false;
    for (int side = 0; side < 2; side++) {
        memcpy(parity + size, parity, size);
        memset(parity, 0xAA, size);
        time_calls(&sides[side], w, s, 1);
    }
    if (memcmp(parity + size, parity, size) != 0) {
        fprintf(stderr, "gf2n-isal-race: the results differ\n");
        exit(1);
    }
}

static double speedup(library sides[2], work w, shards s) {
    const size_t stripe_size = (size_t)(w.k + w.m) * stride_of(s);
    const size_t calls = 1 + (s.is_from_memory ? FROM_MEMORY : 256 << 10) / stripe_size;
    double best[2] = {1e9, 1e9};
    check_same_bytes(sides, w, s);
    const double end = seconds() + 0.04;
    for (int run = 0; run < 2 * LEAST_ROUNDS || seconds() < end; run++) {
        const double taken = time_calls(&sides[run % 2], w, s, calls);
        best[run % 2] = taken < best[run % 2] ? taken : best[run % 2];
    }
    return best[0] / best[1];
}

int main(int argc, char **argv) {
    static const char *const names[] = {"encode", "update", "xor_gen"};
    static const work works[] = {
        {ENCODE, 10, 4}, {ENCODE, 6, 3},   {ENCODE, 4, 2},  {ENCODE, 10, 1}, {ENCODE, 12, 6},
        {ENCODE, 13, 7}, {ENCODE, 20, 12}, {UPDATE, 10, 4}, {UPDATE, 4, 2},  {XOR, 10, 1}};
    static const shards sizes[] = {
        {"1", 1, false},          {"16", 16, false},         {"32", 32, false},
        {"64", 64, false},        {"100", 100, false},       {"256", 256, false},
        {"410", 410, false},      {"1408", 1408, false},     {"4k", 4 << 10, false},
        {"64k", 64 << 10, false}, {"1024k", 1 << 20, false}, {"memory", 1 << 20, true}};
    static library sides[2];
    if (argc != 3) {
        fprintf(stderr, "Usage: gf2n-isal-race ORIGINAL DROPIN\n");
        return 2;
    }
    const char *(*release)(void) = NULL;
    *(void **)&release = dlsym(open_library(&sides[0], argv[1]), "isal_get_version_str");
    open_library(&sides[1], argv[2]);
    arena = aligned_alloc(4096, ARENA_SIZE);
    if (arena == NULL) {
        perror("gf2n-isal-race");
        return 2;
    }
    for (uint64_t i = 0; i < ARENA_SIZE; i += 8)
        memcpy(arena + i, &(uint64_t){(i + 1) * 0x9E3779B97F4A7C15}, 8);

    printf("The drop-in's speed over that of ISA-L %s, by the size of a shard\n%-13s",
           release != NULL ? release() : "2.30 or older", "");
    for (size_t i = 0; i < COUNT(sizes); i++)
        printf("%7s", sizes[i].name);
    for (const work *w = works; w < works + COUNT(works); w++) {
        printf("\n%-7s %2d+%-2d", names[w->operation], w->k, w->m);
        for (int side = 0; side < 2; side++)
            sides[side].init(w->k, w->m, arena, sides[side].tables);
        for (size_t i = 0; i < COUNT(sizes); i++)
            printf("%7.2f", speedup(sides, *w, sizes[i]));
    }
    printf("\n");
    free(arena);
    return 0;
}
