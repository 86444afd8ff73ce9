/* Threads that all make their first call together. This needs a fresh process, so it is a program
 * of its own, which calls nothing in the library before they start. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "reference/typed_fields.h"

enum { THREADS = 16, ROUNDS = 50 };

static atomic_int waiting = THREADS;
static atomic_int failures;

static void use_field(const typed_field *t) {
    reference ref;
    reference_open(&ref, t->modulus);
    for (int round = 0; round < ROUNDS; round++) {
        element a;
        element inverse;
        typed_value x;
        memset(a, round + 1, sizeof a);
        t->load(&x, a);
        (round % 4 == 3 ? t->inv : t->inv_vartime)(&x, &x);
        t->store(inverse, &x);
        failures += !reference_is_inverse(&ref, inverse, a);
    }
}

/* The first thread to finish making a code offers it to the others, who then all share it. */
static void use_erasure_code(gf2n_erasure *_Atomic *shared, const gf2n_field *f) {
    enum { K = 3, M = 2, SIZE = 1680 };
    gf2n_erasure *code = NULL;
    gf2n_erasure *offered = NULL;
    if (gf2n_erasure_new(&code, f, K, M, GF2N_MATRIX_CAUCHY) == GF2N_ERR_UNSUPPORTED)
        return;
    if (!atomic_compare_exchange_strong(shared, &offered, code)) {
        gf2n_erasure_free(code);
        code = offered;
    }
    uint8_t memory[K + M][SIZE];
    uint8_t *const shards[] = {memory[0], memory[1], memory[2], memory[3], memory[4]};
    const bool present[] = {false, true, false, true, true};
    const size_t size = SIZE - SIZE % gf2n_field_element_size(f);
    for (int i = 0; i < K; i++)
        memset(memory[i], 100 + i, SIZE);
    failures += gf2n_erasure_encode(code, shards, size) != GF2N_OK;
    memset(memory[0], 0, SIZE);
    failures += gf2n_erasure_rebuild(code, shards, present, size) != GF2N_OK ||
                memory[0][0] != 100 || memory[0][size - 1] != 100;
}

static gf2n_erasure *_Atomic codes[129];

static void *race(void *features) {
    for (waiting--; waiting > 0;)
        sched_yield();
    const gf2n_field *f = gf2n_field_get(typed_fields[0].degree);
    snprintf(features, 128, "%s %s", gf2n_cpu_features(), f != NULL ? gf2n_field_code_path(f) : "");
    for (int i = 0; i < typed_field_count; i++)
        use_field(&typed_fields[i]);
    for (unsigned degree = 8; degree <= 128; degree += 8)
        if (gf2n_field_get(degree) != NULL)
            use_erasure_code(&codes[degree], gf2n_field_get(degree));
    return NULL;
}

int main(void) {
    static char features[THREADS][128];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, race, features[i]) != 0)
            return 1;
    for (int i = 0; i < THREADS; i++)
        failures += pthread_join(threads[i], NULL) != 0 || strcmp(features[i], features[0]) != 0;
    for (unsigned degree = 8; degree <= 128; degree += 8)
        gf2n_erasure_free(codes[degree]);
    printf("%d wrong results\n", failures);
    return failures != 0;
}
