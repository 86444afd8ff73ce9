/* Threads that all make their first call together. This needs a fresh process, so it is a program
 * of its own, which calls nothing in the library before they start. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "support/typed_fields.h"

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

static void *race(void *features) {
    for (waiting--; waiting > 0;)
        sched_yield();
    const gf2n_field *f = gf2n_field_get(typed_fields[0].degree);
    snprintf(features, 128, "%s %s", gf2n_cpu_features(), f != NULL ? gf2n_field_code_path(f) : "");
    for (int i = 0; i < typed_field_count; i++)
        use_field(&typed_fields[i]);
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
    printf("%d wrong results\n", failures);
    return failures != 0;
}
