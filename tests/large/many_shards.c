/* Codes too large to keep a table for every coefficient. */
#include <stdlib.h>
#include <sys/resource.h>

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

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "many-shards"), seventy_thousand_shards, 0, 2);
}
