/* No call leaves on the stack anything that it derived from a secret.
 *
 * Each runs twice on a painted stack, with other secrets in the same buffers. It takes constant
 * time, so whatever differs afterwards came from them: a copy, a power, a table or a spilled
 * register. */
#include "reference/dense_modulus.h"
#include "support/open.h"

enum { WATCHED_WORDS = (48 << 10) / 8, MOST_BYTES = 2100 * 16 };

#define NOINLINE __attribute__((noinline))

static const gf2n_field *f;
static size_t count;
static uint8_t a[MOST_BYTES], b[MOST_BYTES], r[MOST_BYTES];
static gf2n_hash hash;
static gf2n_hash_kind kind;

static void (*volatile watched)(void);
static uint64_t seen[WATCHED_WORDS];

static NOINLINE uintptr_t start_of_dead_stack(void) {
    return (uintptr_t)__builtin_frame_address(0);
}

/* It calls nothing else meanwhile, which would overwrite the evidence. */
static NOINLINE void watch(void) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): no object lies there */
    volatile uint64_t *stack = (volatile uint64_t *)start_of_dead_stack() - WATCHED_WORDS;
    for (size_t i = WATCHED_WORDS; i-- > 0;)
        stack[i] = 0xA5A5A5A5A5A5A5A5;
    watched();
    for (size_t i = 0; i < WATCHED_WORDS; i++)
        seen[i] = stack[i];
}

/* Whether any divisor is zero is public, so none is. */
static NOINLINE void draw_secrets(void) {
    const size_t size = f != NULL ? gf2n_field_element_size(f) : 1;
    const size_t used = count * size + 16;
    random_bytes(a, used);
    random_bytes(b, used);
    random_bytes(r, used);
    for (size_t at = 0; at < used; at += size)
        b[at] |= 1;
    if (f == NULL)
        EXPECT_OK(gf2n_hash_init(&hash, kind, b));
}

/* How deep the deepest difference lies, in bytes, or 0. */
static size_t depth_of_leak(void (*call)(void)) {
    static uint64_t first[WATCHED_WORDS];
    watched = call;
    draw_secrets();
    call(); /* for what happens only once, such as the dynamic linker's look-up */
    draw_secrets();
    watch();
    memcpy(first, seen, sizeof first);
    draw_secrets();
    watch();
    for (size_t i = 0; i < WATCHED_WORDS; i++)
        if (first[i] != seen[i])
            return 8 * (WATCHED_WORDS - i);
    return 0;
}

#define ARRAY_CALLS(X)                                                                             \
    X(add, gf2n_add(f, r, a, b, count))                                                            \
    X(mul, gf2n_mul(f, r, a, b, count))                                                            \
    X(mul_in_place, gf2n_mul(f, r, r, b, count))                                                   \
    X(sqr, gf2n_sqr(f, r, r, count))                                                               \
    X(square_root, gf2n_sqrt(f, r, r, count))                                                      \
    X(inv, gf2n_inv(f, r, b, count))                                                               \
    X(divide, gf2n_div(f, r, a, b, count))                                                         \
    X(scale, gf2n_scale(f, r, r, a, count))                                                        \
    X(scale_add, gf2n_scale_add(f, r, b, a, count))                                                \
    X(dot, gf2n_dot(f, r, a, b, count))                                                            \
    X(dot_bits, gf2n_dot_bits(f, r, b, a, count))                                                  \
    X(horner, gf2n_horner(f, r, b, a, count))
#define SINGLE_CALLS(X)                                                                            \
    X(power, gf2n_pow(f, r, a, b, 2))                                                              \
    X(trace, gf2n_trace(f, a))                                                                     \
    X(solve_quadratic, gf2n_solve_quadratic(f, r, a))
#define HASH_CALLS(X)                                                                              \
    X(hash_init, gf2n_hash_init(&hash, kind, a))                                                   \
    X(hash_update, gf2n_hash_update(&hash, r, a, count))

#define DEFINE(name, call)                                                                         \
    static void call_##name(void) {                                                                \
        (void)(call);                                                                              \
    }
#define ENTRY(name, call) {#name, call_##name},

ARRAY_CALLS(DEFINE)
SINGLE_CALLS(DEFINE)
HASH_CALLS(DEFINE)

typedef struct named_call {
    const char *name;
    void (*call)(void);
} named_call;

static const named_call array_calls[] = {ARRAY_CALLS(ENTRY)};
static const named_call single_calls[] = {SINGLE_CALLS(ENTRY)};
static const named_call hash_calls[] = {HASH_CALLS(ENTRY)};

static void expect_clean(const char *owner, const named_call *calls, size_t call_count) {
    for (size_t i = 0; i < call_count; i++) {
        const size_t depth = depth_of_leak(calls[i].call);
        EXPECT(depth == 0, "%s: %s of %zu leaves a secret %zu bytes down", owner, calls[i].name,
               count, depth);
    }
}

/* One element, parts of a vector, whole ones, both kinds of remainder, and enough for byte planes.
 */
static void check_field(const gf2n_field *field, const char *name) {
    static const size_t counts[] = {1, 3, 7, 8, 41, 47, 2100};
    const size_t size = gf2n_field_element_size(field);
    f = field;
    count = 1;
    expect_clean(name, single_calls, COUNT(single_calls));
    for (size_t i = 0; i < COUNT(counts); i++) {
        count = counts[i];
        if (count * size <= (size <= 4 ? 8400 : 4000))
            expect_clean(name, array_calls, COUNT(array_calls));
    }
}

START_TEST(arithmetic) {
    const subject *s = subject_at(_i);
    check_field(s->field, s->name);
}
END_TEST

static void check_and_free(gf2n_field *field, const char *name) {
    check_field(field, name);
    gf2n_field_free(field);
}

/* These have the deepest frames of their kernels. */
START_TEST(long_fields) {
    random_seed(1);
    check_and_free(open_degree(570, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO), "570-sparse");
    check_and_free(open_modulus(random_modulus(520).text, GF2N_BACKEND_AUTO), "520-dense");
    check_and_free(open_degree(2623, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO), "2623-sparse");
    check_and_free(open_degree(593, GF2N_BASIS_NORMAL, GF2N_BACKEND_AUTO), "593-normal");
    check_and_free(open_degree(1026, GF2N_BASIS_NORMAL, GF2N_BACKEND_AUTO), "1026-normal");
}
END_TEST

START_TEST(hashes) {
    static const size_t sizes[] = {5, 16, 100, 512, 1300};
    f = NULL;
    kind = (gf2n_hash_kind)_i;
    for (size_t i = 0; i < COUNT(sizes); i++) {
        count = sizes[i];
        expect_clean(kind == GF2N_HASH_GHASH ? "GHASH" : "POLYVAL", hash_calls, COUNT(hash_calls));
    }
}
END_TEST

static void leave_a_product(void) {
    uint8_t product[4096];
    gf2n_mul(f, product, a, b, 1);
}

START_TEST(a_secret_that_is_left_is_found) {
    gf2n_field *field = open_degree(64, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO);
    f = field;
    count = 1;
    EXPECT(depth_of_leak(leave_a_product) > 4000, "the scan misses what is there");
    gf2n_field_free(field);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "dead-stack");
    tcase_add_test(tcase, a_secret_that_is_left_is_found);
    for (int i = 0; i < subject_count(); i++)
        if (gf2n_field_is_constant_time(subject_at(i)->field))
            tcase_add_loop_test(tcase, arithmetic, i, i + 1);
    tcase_add_test(tcase, long_fields);
    tcase_add_loop_test(tcase, hashes, GF2N_HASH_GHASH, GF2N_HASH_POLYVAL + 1);
}
