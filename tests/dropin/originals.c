/* Each drop-in beside its original, loaded as a store loads it. Both get the same calls. */
#include <dlfcn.h>

#include "isal/isal.h"
#include "rs_vand/rs_vand.h"
#include "support/test.h"

enum { REAL, OURS, MOST = 256 };

static void *isal[2];
static void *rs_vand[2];

typedef void any_function(void);

static any_function *find(void *const libraries[2], int side, const char *name) {
    any_function *function = NULL;
    void *address = libraries[side] != NULL ? dlsym(libraries[side], name) : NULL;
    EXPECT(address != NULL && libraries[REAL] != libraries[OURS], "side %d lacks its own %s", side,
           name);
    memcpy(&function, &address, sizeof function);
    return function;
}

#define CALL(libraries, side, name) ((__typeof__(name) *)find(libraries, side, #name))

/* The same random shards twice. They are aligned, as ISA-L asks. */
typedef struct twins {
    uint8_t *bytes[2];
    uint8_t *shards[2][MOST];
    size_t total;
} twins;

static twins make_twins(int count, int size) {
    const size_t stride = ((size_t)size + 63) / 64 * 64;
    twins t = {.total = (size_t)count * stride};
    t.bytes[REAL] = buffer_before_guard(t.total);
    random_bytes(t.bytes[REAL], t.total);
    t.bytes[OURS] = copy_of(t.bytes[REAL], t.total);
    for (int i = 0; i < 2 * count; i++)
        t.shards[i % 2][i / 2] = t.bytes[i % 2] + (size_t)(i / 2) * stride;
    return t;
}

static void expect_alike(const twins *t, const char *what) {
    EXPECT(memcmp(t->bytes[REAL], t->bytes[OURS], t->total) == 0, "they differ after %s", what);
}

static const int shapes[][2] = {{1, 1},  {2, 1},  {1, 4},   {4, 2},   {6, 3},
                                {10, 4}, {13, 7}, {16, 16}, {200, 56}};

START_TEST(isal_matrices) {
    const int k = shapes[_i][0];
    const int rows = k + shapes[_i][1];
    const twins t = make_twins(3, rows * k);
    int results[2];
    for (int side = REAL; side <= OURS; side++) {
        uint8_t *const *m = t.shards[side];
        CALL(isal, side, gf_gen_rs_matrix)(m[0], rows, k);
        CALL(isal, side, gf_gen_cauchy1_matrix)(m[1], rows, k);
        uint8_t *last_rows = copy_of(m[1] + (rows - k) * k, (size_t)k * (size_t)k);
        results[side] = CALL(isal, side, gf_invert_matrix)(last_rows, m[2], k);
    }
    EXPECT(results[REAL] == 0 && results[OURS] == 0, "a Cauchy code always inverts");
    expect_alike(&t, "making and inverting");
}
END_TEST

START_TEST(isal_coding) {
    enum { SIZE = 416 };
    const int k = shapes[_i][0];
    const int m = shapes[_i][1];
    const twins matrix = make_twins(1, k * m);
    twins t = make_twins(k + m, SIZE);
    for (int side = REAL; side <= OURS; side++) {
        uint8_t **s = t.shards[side];
        uint8_t *tables = buffer_before_guard((size_t)k * (size_t)m * ISAL_TABLE_SIZE);
        CALL(isal, side, ec_init_tables)(k, m, matrix.bytes[side], tables);
        CALL(isal, side, ec_encode_data)(SIZE - 5, k, m, tables, s, s + k);
        CALL(isal, side, ec_encode_data_update)(SIZE - 9, k, m, k - 1, tables, s[0], s + k);
        CALL(isal, side, gf_vect_mul_init)(matrix.bytes[side][0], tables);
        CALL(isal, side, gf_vect_mul)(SIZE, tables, s[k], s[0]);
        CALL(isal, side, xor_gen)(k + 1, SIZE - 3, (void **)s);
    }
    expect_alike(&t, "coding");
}
END_TEST

/* ISA-L does not promise this, but does it right, so a caller may have come to rely on it. */
START_TEST(isal_coding_in_place) {
    enum { K = 5, MOST_SIZE = 4352 };
    const int m = _i;
    const twins matrix = make_twins(1, K * m);
    twins t = make_twins(K, MOST_SIZE);
    for (int side = REAL; side <= OURS; side++) {
        uint8_t *tables = buffer_before_guard((size_t)K * (size_t)m * ISAL_TABLE_SIZE);
        CALL(isal, side, ec_init_tables)(K, m, matrix.bytes[side], tables);
        for (int size = 64; size <= MOST_SIZE; size += 64)
            CALL(isal, side, ec_encode_data)(size, K, m, tables, t.shards[side], t.shards[side]);
    }
    expect_alike(&t, "coding in place");
}
END_TEST

/* So many bytes are in no cache, so they would stream; and six rows are two of the library's bands.
 */
START_TEST(isal_coding_long_shards_in_place) {
    enum { K = 6, SIZE = 20 << 20 };
    const int m = _i == 0 ? 1 : K;
    const twins matrix = make_twins(1, K * m);
    twins small = make_twins(2 * K, 1);
    uint8_t *tables = buffer_before_guard((size_t)K * (size_t)m * ISAL_TABLE_SIZE);
    uint8_t *shards[K];
    for (int i = 0; i < K; i++)
        shards[i] = memset(buffer_before_guard(SIZE), *small.shards[REAL][i], SIZE);
    CALL(isal, REAL, ec_init_tables)(K, m, matrix.bytes[REAL], tables);
    CALL(isal, REAL, ec_encode_data)(1, K, m, tables, small.shards[REAL], small.shards[REAL] + K);
    CALL(isal, OURS, ec_init_tables)(K, m, matrix.bytes[REAL], tables);
    CALL(isal, OURS, ec_encode_data)(SIZE, K, m, tables, shards, shards);
    for (int i = 0; i < m; i++)
        EXPECT(shards[i][0] == *small.shards[REAL][K + i] &&
                   memcmp(shards[i], shards[i] + 1, SIZE - 1) == 0,
               "row %d of %d is wrong", i, m);
}
END_TEST

START_TEST(isal_failures) {
    twins t = make_twins(3, 64);
    int results[2][5];
    for (int side = REAL; side <= OURS; side++) {
        uint8_t **s = t.shards[side];
        uint8_t singular[] = {1, 2, 2, 4};
        results[side][0] = CALL(isal, side, gf_invert_matrix)(singular, s[0], 2);
        results[side][1] = CALL(isal, side, xor_gen)(2, 64, (void **)s);
        results[side][2] = CALL(isal, side, xor_gen)(3, 0, (void **)s);
        results[side][3] = CALL(isal, side, gf_inv)(0);
        results[side][4] = CALL(isal, side, gf_vect_mul)(31, s[0], s[1], s[2]) != 0;
    }
    for (size_t i = 0; i < COUNT(results[0]); i++)
        EXPECT(results[REAL][i] == results[OURS][i], "call %zu gave %d, not %d", i,
               results[OURS][i], results[REAL][i]);
}
END_TEST

static int *open_rs_vand(int side, int k, int m) {
    CALL(rs_vand, side, init_liberasurecode_rs_vand)(k, m);
    return CALL(rs_vand, side, make_systematic_matrix)(k, m);
}

static void close_rs_vand(int side, int *matrix) {
    CALL(rs_vand, side, free_systematic_matrix)(matrix);
    CALL(rs_vand, side, deinit_liberasurecode_rs_vand)();
}

/* Lists so many random shards, and zeroes them: older releases add to what an output holds. */
static void lose_from_both(twins *t, int *missing, int count, int total, int size) {
    bool is_missing[MOST] = {false};
    for (int found = 0; found < count;) {
        const int shard = (int)random_below((size_t)total);
        if (!is_missing[shard])
            missing[found++] = shard;
        is_missing[shard] = true;
    }
    missing[count] = -1;
    for (int i = 0; i < 2 * count; i++)
        memset(t->shards[i % 2][missing[i / 2]], 0, (size_t)size);
}

START_TEST(rs_vand_coding) {
    enum { SIZE = 70 };
    const int k = shapes[_i][0];
    const int m = shapes[_i][1];
    int *const matrices[] = {open_rs_vand(REAL, k, m), open_rs_vand(OURS, k, m)};
    EXPECT(memcmp(matrices[REAL], matrices[OURS], sizeof(int) * (size_t)k * (size_t)(k + m)) == 0,
           "the matrices differ");
    for (int trial = 0; trial < (k < 100 ? 30 : 1); trial++) {
        twins t = make_twins(k + m, SIZE);
        char **s[] = {(char **)t.shards[REAL], (char **)t.shards[OURS]};
        for (int side = REAL; side <= OURS; side++)
            CALL(rs_vand, side, liberasurecode_rs_vand_encode)
        (matrices[side], s[side], s[side] + k, k, m, SIZE);
        expect_alike(&t, "encoding");

        int missing[MOST];
        lose_from_both(&t, missing, m - trial / 3 % m, k + m, SIZE);
        for (int side = REAL; side <= OURS; side++) {
            const int result =
                trial % 3 == 2
                    ? CALL(rs_vand, side, liberasurecode_rs_vand_reconstruct)(
                          matrices[side], s[side], s[side] + k, k, m, missing, missing[0], SIZE)
                    : CALL(rs_vand, side, liberasurecode_rs_vand_decode)(matrices[side], s[side],
                                                                         s[side] + k, k, m, missing,
                                                                         SIZE, trial % 3 == 0);
            EXPECT(result == 0, "side %d failed", side);
        }
        expect_alike(&t, "rebuilding");
        release_buffers();
    }
    close_rs_vand(REAL, matrices[REAL]);
    close_rs_vand(OURS, matrices[OURS]);
}
END_TEST

START_TEST(rs_vand_refusals) {
    static const int bad_shapes[][2] = {{0, 1}, {1, -1}, {200, 57}, {INT32_MAX, INT32_MAX}};
    for (size_t i = 0; i < COUNT(bad_shapes); i++)
        EXPECT(open_rs_vand(OURS, bad_shapes[i][0], bad_shapes[i][1]) == NULL, "shape %zu", i);
    int *matrix = open_rs_vand(OURS, 2, 1);
    twins t = make_twins(3, 8);
    char **s = (char **)t.shards[OURS];
    __typeof__(liberasurecode_rs_vand_decode) *decode =
        CALL(rs_vand, OURS, liberasurecode_rs_vand_decode);
    EXPECT(decode(matrix, s, s + 2, 2, 1, (int[]){0, 2, -1}, 8, 1) == -1, "too many are missing");
    EXPECT(decode(matrix, s, s + 2, 2, 1, (int[]){3, -1}, 8, 1) == -1, "no such shard");
    EXPECT(decode(matrix, s, s + 2, 2, 1, (int[]){0, -1}, 7, 1) == -1, "an odd size");
    EXPECT(CALL(rs_vand, OURS, liberasurecode_rs_vand_reconstruct)(matrix, s, s + 2, 2, 1,
                                                                   (int[]){0, -1}, 3, 8) == -1,
           "no such shard is wanted");
    expect_alike(&t, "a refusal");
    close_rs_vand(OURS, matrix);
}
END_TEST

void add_tests(Suite *suite) {
    /* An original comes first, or its name would find the drop-in. */
    isal[REAL] = dlopen(REAL_ISAL, RTLD_NOW);
    isal[OURS] = dlopen(DROPINS "/libisal.so.2", RTLD_NOW);
    rs_vand[REAL] = dlopen("liberasurecode_rs_vand.so.1", RTLD_NOW);
    rs_vand[OURS] = dlopen(DROPINS "/liberasurecode_rs_vand.so.1", RTLD_NOW);
    TCase *tcase = add_case(suite, "originals");
    tcase_add_loop_test(tcase, isal_matrices, 0, COUNT(shapes));
    tcase_add_loop_test(tcase, isal_coding, 0, COUNT(shapes));
    tcase_add_loop_test(tcase, isal_coding_in_place, 1, 5);
    tcase_add_loop_test(tcase, isal_coding_long_shards_in_place, 0, 2);
    tcase_add_test(tcase, isal_failures);
    tcase_add_loop_test(tcase, rs_vand_coding, 0, COUNT(shapes));
    tcase_add_test(tcase, rs_vand_refusals);
}
