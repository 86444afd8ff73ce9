/* Threads that race to be the first to use each modulus, and that share one code. This needs a
 * process in which no modulus has been used. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "gf256/blocks.h"

enum { THREADS = 8 };

static gf2n_field *fields[MODULUS_COUNT];
static gf2n_rs *shared_code;
static atomic_int waiting = THREADS;
static atomic_int failures;

static void *race(void *unused) {
    uint8_t a[FULL_LENGTH];
    uint8_t r[FULL_LENGTH];
    for (size_t i = 0; i < FULL_LENGTH; i++)
        a[i] = (uint8_t)(i + 1);
    for (waiting--; waiting > 0;)
        sched_yield();

    for (size_t m = 0; m < MODULUS_COUNT; m++) {
        failures += gf2n_inv(fields[m], r, a, FULL_LENGTH) != GF2N_OK;
        for (size_t i = 0; i < FULL_LENGTH; i++)
            failures += slow_product(moduli[m], a[i], r[i]) != 1;

        failures += gf2n_rs_encode(shared_code, r, FULL_LENGTH) != GF2N_OK;
        const uint8_t sent = r[m]++;
        failures += gf2n_rs_decode(shared_code, r, FULL_LENGTH, NULL, 0, NULL, NULL) != GF2N_OK ||
                    r[m] != sent;
    }
    return unused;
}

START_TEST(racing_first_use) {
    pthread_t threads[THREADS];
    for (size_t m = 0; m < MODULUS_COUNT; m++)
        fields[m] = open_field(moduli[m], GF2N_BACKEND_AUTO);
    EXPECT_OK(gf2n_rs_new(&shared_code, fields[0], 32, 0, 1));
    for (size_t i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, race, NULL) == 0, "no thread");
    for (size_t i = 0; i < THREADS; i++)
        failures += pthread_join(threads[i], NULL) != 0;
    EXPECT(failures == 0, "%d wrong results", (int)failures);
    gf2n_rs_free(shared_code);
    for (size_t m = 0; m < MODULUS_COUNT; m++)
        gf2n_field_free(fields[m]);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_test(add_case(suite, "threads"), racing_first_use);
}
