/* Codes too large to keep a table for every coefficient, or even the coefficients. */
#include <stdlib.h>
#include <sys/resource.h>

#include "support/digest.h"
#include "support/stripe.h"
#include "support/test.h"

enum { K = 70000, M = 8, SIZE = 296 };

static long peak_mebibytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024; /* it counts bytes, and the others count KiB */
#endif
    return usage.ru_maxrss / 1024;
}

static void expect_right_parity(const gf2n_field *f, const gf2n_erasure *code,
                                uint8_t *const *shards) {
    reference ref;
    reference_open(&ref, gf2n_field_modulus(f));
    uint8_t *column = buffer_before_guard(K * ref.size);
    for (size_t d = 0; d < K; d++)
        memcpy(column + d * ref.size, shards[d], ref.size);
    element expected;
    reference_dot(&ref, expected, rows_of(code, ref.size) + (size_t)(M - 1) * K * ref.size, column,
                  K);
    EXPECT(memcmp(shards[K + M - 1], expected, ref.size) == 0, "wrong parity");
}

START_TEST(seventy_thousand_shards) {
    static uint8_t *shards[K + M];
    static bool present[K + M];
    static bool corrupt[K + M];
    const size_t total = (size_t)(K + M) * SIZE;
    const gf2n_field *f = gf2n_field_get(32U << _i);
    uint8_t *memory = buffer_before_guard(total);
    random_bytes(memory, total);
    for (size_t i = 0; i < K + M; i++) {
        shards[i] = memory + i * SIZE;
        present[i] = true;
    }
    gf2n_erasure *code = named_code(f, K, M, GF2N_MATRIX_CAUCHY);
    EXPECT_OK(gf2n_erasure_encode(code, shards, SIZE));
    expect_right_parity(f, code, shards);
    const uint8_t *original = copy_of(memory, total);

    for (size_t i = 0; i < M; i++) {
        present[i * 9999] = false;
        memset(shards[i * 9999], 0, SIZE);
    }
    EXPECT_OK(gf2n_erasure_rebuild(code, shards, present, SIZE));
    EXPECT(memcmp(memory, original, total) == 0, "wrong bytes after rebuilding");

    present[0] = present[9999] = present[2 * 9999] = true;
    shards[66000][100] ^= 1;
    EXPECT_OK(gf2n_erasure_correct(code, shards, present, corrupt, SIZE));
    EXPECT(corrupt[66000] && memcmp(memory, original, total) == 0, "wrong bytes after correcting");
    gf2n_erasure_free(code);

    /* The whole process is under the bound, two copies of the shards included. */
    EXPECT(GF2N_SANITIZED || peak_mebibytes() < 200, "the peak was %ld MiB", peak_mebibytes());
}
END_TEST

/* One parity element, by the definition. */
static void expect_cauchy_parity(const gf2n_field *f, uint8_t *const *shards, size_t k,
                                 size_t shard) {
    const reference ref = reference_for(f);
    uint8_t *row = buffer_before_guard(2 * k * ref.size);
    uint8_t *column = row + k * ref.size;
    element expected;
    for (size_t d = 0; d < k; d++) {
        reference_from_integer(&ref, row + d * ref.size, shard ^ d);
        memcpy(column + d * ref.size, shards[d], ref.size);
    }
    EXPECT_OK(gf2n_inv(f, row, row, k));
    reference_dot(&ref, expected, row, column, k);
    EXPECT(memcmp(shards[shard], expected, ref.size) == 0, "shard %zu is wrong", shard);
}

/* Takes a code through a random loss of half what it bears, and then silent damage too. */
static void use_wide_code(unsigned degree, size_t k, size_t m, size_t size) {
    enum { WRONG = 5 };
    const size_t count = k + m;
    uint8_t **shards = (void *)buffer_before_guard(count * sizeof *shards);
    bool *present = memset(buffer_before_guard(2 * count), true, count);
    uint8_t *memory = buffer_before_guard(count * size);
    random_bytes(memory, k * size);
    for (size_t i = 0; i < count; i++)
        shards[i] = memory + i * size;
    gf2n_erasure *code = named_code(gf2n_field_get(degree), k, m, GF2N_MATRIX_CAUCHY);
    EXPECT_OK(gf2n_erasure_encode(code, shards, size));
    const uint64_t digest = extend_digest(EMPTY_DIGEST, memory, count * size);

    for (size_t lost = 0; lost < m / 2;) {
        const size_t shard = WRONG + random_below(count - WRONG);
        lost += present[shard];
        present[shard] = false;
        memset(shards[shard], 0, size);
    }
    EXPECT_OK(gf2n_erasure_rebuild(code, shards, present, size));
    EXPECT(extend_digest(EMPTY_DIGEST, memory, count * size) == digest, "wrong after rebuilding");
    /* Of the whole process, so the shards themselves count too. */
    EXPECT(GF2N_SANITIZED || peak_mebibytes() < 40 + (long)(4 * count * size >> 20),
           "the peak was %ld MiB", peak_mebibytes());
    expect_cauchy_parity(gf2n_field_get(degree), shards, k, k + random_below(m));

    if (count < 1 << 16) {
        memset(memory, 0, WRONG * size);
        EXPECT_OK(gf2n_erasure_correct(code, shards, present, present + count, size));
        EXPECT(extend_digest(EMPTY_DIGEST, memory, count * size) == digest,
               "wrong after correcting");
    }
    gf2n_erasure_free(code);
}

START_TEST(more_parity_than_data) {
    use_wide_code(32, 3334, 16666, 64);
}
END_TEST

START_TEST(a_million_shards) {
    use_wide_code(32U << _i, 1 << 19, 1 << 19, 64);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "many-shards");
    tcase_add_loop_test(tcase, seventy_thousand_shards, 0, 2);
    tcase_add_test(tcase, more_parity_than_data);
    tcase_add_loop_test(add_case(suite, "million"), a_million_shards, 0, 2);
}
