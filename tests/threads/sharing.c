/* Threads that share objects, and race to be the first to use each. That needs a fresh process, as
 * the constants of a modulus of degree 8 are worked out once. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "gf256/blocks.h"
#include "support/stripe.h"

enum { THREADS = 8 };

static gf2n_field *fields[MODULUS_COUNT];
static gf2n_rs *shared_code;
static atomic_int waiting;
static atomic_int failures;

static void wait_for_the_others(void) {
    for (waiting--; waiting > 0;)
        sched_yield();
}

static void race(void *(*run)(void *), void *shared) {
    pthread_t threads[THREADS];
    waiting = THREADS;
    failures = 0;
    for (size_t i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, run, shared) == 0, "no thread");
    for (size_t i = 0; i < THREADS; i++)
        failures += pthread_join(threads[i], NULL) != 0;
    EXPECT(failures == 0, "%d wrong results", (int)failures);
}

static void *use_bytes(void *unused) {
    uint8_t a[FULL_LENGTH];
    uint8_t r[FULL_LENGTH];
    for (size_t i = 0; i < FULL_LENGTH; i++)
        a[i] = (uint8_t)(i + 1);
    wait_for_the_others();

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

START_TEST(the_fields_of_bytes_and_a_block_code) {
    for (size_t m = 0; m < MODULUS_COUNT; m++)
        fields[m] = open_field(moduli[m], GF2N_BACKEND_AUTO);
    EXPECT_OK(gf2n_rs_new(&shared_code, fields[0], 32, 0, 1));
    race(use_bytes, NULL);
    gf2n_rs_free(shared_code);
    for (size_t m = 0; m < MODULUS_COUNT; m++)
        gf2n_field_free(fields[m]);
}
END_TEST

enum { K = 3, M = 4, SHARD_ROOM = 320 };

typedef struct objects {
    const subject *s;
    const uint8_t *a; /* two elements */
    gf2n_iso *identity;
    stripe stripe;
    gf2n_erasure_plan *plan; /* for shard 0 */
} objects;

static bool computes_right(const objects *o) {
    const reference *ref = &o->s->ref;
    const uint8_t *b = o->a + o->s->size;
    element quotient;
    element root;
    (void)gf2n_div(o->s->field, quotient, o->a, b, 1);
    gf2n_sqrt(o->s->field, root, o->a, 1);
    if (o->identity != NULL)
        gf2n_iso_apply(o->identity, root, root, 1);
    return reference_is_quotient(ref, quotient, o->a, b) &&
           reference_is_square_root(ref, root, o->a);
}

static bool mends_right(const objects *o) {
    const stripe *t = &o->stripe;
    uint8_t copies[K + M][SHARD_ROOM];
    uint8_t *shards[K + M];
    bool corrupt[K + M];
    for (size_t i = 0; i < K + M; i++)
        shards[i] = memcpy(copies[i], t->shards[i], t->size);
    const bool is_rebuilt = gf2n_erasure_plan_run(o->plan, shards, t->size) == GF2N_OK &&
                            gf2n_erasure_verify(t->code, shards, t->size) == GF2N_OK;
    shards[1][0] ^= 1;
    return is_rebuilt &&
           gf2n_erasure_correct(t->code, shards, t->present, corrupt, t->size) == GF2N_OK &&
           memcmp(shards[1], t->originals[1], t->size) == 0;
}

static void *use_objects(void *shared) {
    const objects *o = shared;
    wait_for_the_others();
    failures += !computes_right(o) || (o->plan != NULL && !mends_right(o));
    return NULL;
}

START_TEST(a_handle_and_what_is_made_from_it) {
    const subject *s = subject_at(_i);
    const bool wanted[K + M] = {true};
    objects o = {.s = s, .a = random_array(&s->ref, 2)};
    if (s->size <= 8)
        EXPECT_OK(gf2n_iso_new(&o.identity, s->field, s->field));
    if (has_erasure_codes(s)) {
        o.stripe = encoded_stripe(named_code(s->field, K, M, GF2N_MATRIX_CAUCHY),
                                  SHARD_ROOM / s->size * s->size);
        lose(&o.stripe, 0);
        EXPECT_OK(gf2n_erasure_plan_new(&o.plan, o.stripe.code, o.stripe.present, wanted));
    }
    race(use_objects, &o);
    gf2n_erasure_plan_free(o.plan);
    gf2n_erasure_free(o.stripe.code);
    gf2n_iso_free(o.identity);
}
END_TEST

typedef struct split_work {
    stripe stripe;
    gf2n_erasure_plan *plan;
    atomic_size_t next;
} split_work;

enum { WIDE = 100, PART = 192 };

/* As the manual does it: each thread takes the same part of every shard. */
static void *rebuild_and_encode_a_part(void *shared) {
    split_work *w = shared;
    const size_t at = PART * w->next++;
    uint8_t *shards[2 * WIDE];
    for (size_t i = 0; i < COUNT(shards); i++)
        shards[i] = w->stripe.shards[i] + at;
    wait_for_the_others();
    failures += gf2n_erasure_plan_run(w->plan, shards, PART) != GF2N_OK;
    failures += gf2n_erasure_encode(w->stripe.code, shards, PART) != GF2N_OK;
    return NULL;
}

START_TEST(one_wide_stripe_split_over_threads) {
    const gf2n_field *f = gf2n_field_get(_i == 0 ? 8 : 64);
    bool is_data[2 * WIDE] = {0};
    split_work w = {.stripe = encoded_stripe(named_code(f, WIDE, WIDE, GF2N_MATRIX_CAUCHY),
                                             (size_t)THREADS * PART)};
    memset(is_data, true, WIDE);
    lose_some(&w.stripe, WIDE);
    EXPECT_OK(gf2n_erasure_plan_new(&w.plan, w.stripe.code, w.stripe.present, is_data));
    race(rebuild_and_encode_a_part, &w);
    EXPECT(stripe_is_intact(&w.stripe), "the parts do not make the whole");
    gf2n_erasure_plan_free(w.plan);
    gf2n_erasure_free(w.stripe.code);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "sharing");
    tcase_add_test(tcase, the_fields_of_bytes_and_a_block_code);
    tcase_add_loop_test(tcase, one_wide_stripe_split_over_threads, 0, 2);
    ADD_FOR_EACH_SUBJECT(tcase, a_handle_and_what_is_made_from_it);
}
