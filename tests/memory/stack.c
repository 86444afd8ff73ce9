/* The manual's figures for the stack. Each call runs in a thread whose stack is painted first. */
#include <pthread.h>

#include "support/stripe.h"
#include "support/test.h"

enum { STACK_SIZE = 512 << 10, PAINT = 0xA5, ELEMENTS = 300 };
enum { ARITHMETIC_KIB = 40, ERASURE_KIB = 64, BLOCKS_KIB = 6, WIDE_BLOCKS_KIB = 32 };

static const subject *s;

static size_t depth_reached(void *(*work)(void *), void *argument) {
    uint8_t *stack = memset(buffer_after_guard(STACK_SIZE), PAINT, STACK_SIZE);
    pthread_attr_t attributes;
    pthread_t thread;
    void *failure = NULL;
    EXPECT(pthread_attr_init(&attributes) == 0 &&
               pthread_attr_setstack(&attributes, stack, STACK_SIZE) == 0 &&
               pthread_create(&thread, &attributes, work, argument) == 0 &&
               pthread_join(thread, &failure) == 0 && failure == NULL,
           "the work did not run");
    pthread_attr_destroy(&attributes);
    size_t untouched = 0;
    while (stack[untouched] == PAINT)
        untouched++;
    return STACK_SIZE - untouched;
}

static void *do_nothing(void *argument) {
    return argument;
}

/* A first run leaves out what the dynamic linker takes, to look functions up. */
static void expect_within(size_t kib, void *(*work)(void *), void *argument, const char *name) {
    work(argument);
    const size_t used = depth_reached(work, argument) - depth_reached(do_nothing, NULL);
    EXPECT(used > 0 && used <= 1024 * kib, "%s takes %zu bytes of stack", name, used);
}

static size_t extra_kib(void) {
    const gf2n_backend backend = gf2n_field_backend(s->field);
    return backend == GF2N_BACKEND_REYHANI ? 32 : backend == GF2N_BACKEND_REYHANI_MODIFIED ? 64 : 0;
}

static void *compute(void *a) {
    const gf2n_field *f = s->field;
    const size_t count = gf2n_field_backend(f) == GF2N_BACKEND_AUTO ? ELEMENTS : 3;
    gf2n_scale_add(f, a, a, a, count);
    gf2n_sqrt(f, a, a, count);
    gf2n_dot(f, a, a, a, count);
    gf2n_dot_bits(f, a, a, a, count);
    gf2n_horner(f, a, a, a, count);
    gf2n_pow(f, a, a, a, 1);
    (void)gf2n_solve_quadratic(f, a, a);
    (void)gf2n_div(f, a, a, a, count);
    return NULL;
}

START_TEST(arithmetic) {
    s = subject_at(_i);
    expect_within(ARITHMETIC_KIB + extra_kib(), compute, random_array(&s->ref, ELEMENTS), s->name);
}
END_TEST

static void *use_code(void *argument) {
    const stripe *t = argument;
    bool corrupt[1100];
    t->shards[1][0] ^= 1;
    const uint8_t *const *inputs = (const uint8_t *const *)t->shards;
    const bool worked =
        gf2n_matrix_apply(s->field, t->shards + 1, 1, t->originals[0], inputs, 3, t->size, true) ==
            GF2N_OK &&
        gf2n_erasure_update(t->code, 0, t->shards[0], t->shards + t->k, t->size) == GF2N_OK &&
        gf2n_erasure_encode(t->code, t->shards, t->size) == GF2N_OK &&
        gf2n_erasure_verify(t->code, t->shards, t->size) == GF2N_OK &&
        (t->shards[2][0] ^= 1, true) &&
        gf2n_erasure_correct(t->code, t->shards, t->present, corrupt, t->size) == GF2N_OK;
    return worked ? NULL : argument;
}

START_TEST(erasure_codes) {
    s = subject_at(_i);
    stripe t = encoded_stripe(named_code(s->field, 33, 5, GF2N_MATRIX_CAUCHY), 3 * s->size);
    t.present[0] = false;
    expect_within(ERASURE_KIB + extra_kib(), use_code, &t, s->name);
    gf2n_erasure_free(t.code);
}
END_TEST

static void *encode_and_rebuild(void *argument) {
    const stripe *t = argument;
    const bool worked =
        gf2n_erasure_update(t->code, 0, t->shards[0], t->shards + t->k, t->size) == GF2N_OK &&
        gf2n_erasure_encode(t->code, t->shards, t->size) == GF2N_OK &&
        gf2n_erasure_rebuild(t->code, t->shards, t->present, t->size) == GF2N_OK;
    return worked ? NULL : argument;
}

/* Above degree 8 it is too large to store its entries. */
START_TEST(wide_codes) {
    s = subject_at(_i);
    const size_t k = s->size == 1 ? 125 : 520;
    stripe t = encoded_stripe(named_code(s->field, k, k, GF2N_MATRIX_CAUCHY), 3 * s->size);
    for (size_t i = 3; i < k; i += 2)
        t.present[i] = false;
    expect_within(ERASURE_KIB, use_code, &t, s->name);
    gf2n_erasure_free(t.code);
    if (s->size != 2)
        return;
    t = encoded_stripe(leopard_code(300, 16), 1024);
    lose_some(&t, 16);
    expect_within(ERASURE_KIB, encode_and_rebuild, &t, "Leopard");
    gf2n_erasure_free(t.code);
}
END_TEST

static void *use_block_code(void *rs) {
    uint8_t block[255] = {1, 2, 3};
    const bool is_encoded = gf2n_rs_encode(rs, block, sizeof block) == GF2N_OK;
    block[7] ^= 1;
    return is_encoded && gf2n_rs_decode(rs, block, sizeof block, NULL, 0, NULL, NULL) == GF2N_OK
               ? NULL
               : rs;
}

START_TEST(reed_solomon_blocks) {
    gf2n_rs *rs = NULL;
    EXPECT_OK(gf2n_rs_new(&rs, gf2n_field_get(8), _i == 0 ? 32 : 254, 0, 1));
    expect_within(BLOCKS_KIB, use_block_code, rs, "a block");
    gf2n_rs_free(rs);
}
END_TEST

static void *use_wide_block_code(void *rs) {
    static uint16_t block[1023];
    const uint16_t erased = 9;
    const bool is_encoded = gf2n_rs16_encode(rs, block, COUNT(block)) == GF2N_OK;
    block[7] ^= 1;
    return is_encoded &&
                   gf2n_rs16_decode(rs, block, COUNT(block), &erased, 1, NULL, NULL) == GF2N_OK
               ? NULL
               : rs;
}

START_TEST(blocks_in_another_field) {
    gf2n_field *f = NULL;
    gf2n_rs16 *rs = NULL;
    EXPECT_OK(gf2n_field_new_modulus(&f, "0x409", _i == 0 ? GF2N_BACKEND_AUTO : GF2N_BACKEND_COMB));
    EXPECT_OK(gf2n_rs16_new(&rs, f, 512, 0, 1));
    expect_within(WIDE_BLOCKS_KIB, use_wide_block_code, rs, "a block");
    gf2n_rs16_free(rs);
    gf2n_field_free(f);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "stack");
    ADD_FOR_EACH_SUBJECT(tcase, arithmetic);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, erasure_codes);
    for (int i = 0; i < subject_count(); i++)
        if (is_usual_coding_subject(subject_at(i)))
            tcase_add_loop_test(tcase, wide_codes, i, i + 1);
    tcase_add_loop_test(tcase, reed_solomon_blocks, 0, 2);
    tcase_add_loop_test(tcase, blocks_in_another_field, 0, 2);
}
