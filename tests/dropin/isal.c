/* The drop-in for ISA-L against the reference arithmetic, on every CPU tier. */
#include "isal/isal.h"

#include "support/test.h"

enum { MOST = 48 };

typedef struct form {
    void (*init)(int, int, const uint8_t *, uint8_t *);
    void (*encode)(int, int, int, const uint8_t *, uint8_t **, uint8_t **);
    void (*update)(int, int, int, int, const uint8_t *, const uint8_t *, uint8_t **);
    void (*dot)(int, int, const uint8_t *, uint8_t **, uint8_t *);
    void (*mad)(int, int, int, const uint8_t *, const uint8_t *, uint8_t *);
} form;

static const form forms[] = {
    {ec_init_tables, ec_encode_data, ec_encode_data_update, gf_vect_dot_prod, gf_vect_mad},
    {ec_init_tables_base, ec_encode_data_base, ec_encode_data_update_base, gf_vect_dot_prod_base,
     gf_vect_mad_base}};

static uint8_t products[256][256];

static void multiply_by_the_reference(void) {
    const reference ref = reference_for(gf2n_field_get(8));
    for (unsigned a = 0; a < 256; a++)
        for (unsigned b = 0; b <= a; b++) {
            reference_mul(&ref, &products[a][b], &(uint8_t){(uint8_t)a}, &(uint8_t){(uint8_t)b});
            products[b][a] = products[a][b];
        }
}

static uint8_t *random_buffer(size_t size) {
    uint8_t *bytes = buffer_before_guard(size);
    random_bytes(bytes, size);
    return bytes;
}

static void expect_sums(uint8_t *const *sums, int rows, const uint8_t *matrix, uint8_t *const *data,
                        int k, int size) {
    for (int row = 0; row < rows; row++) {
        for (int at = 0; at < size; at++) {
            uint8_t sum = 0;
            for (int j = 0; j < k; j++)
                sum ^= products[matrix[row * k + j]][data[j][at]];
            EXPECT(sums[row][at] == sum, "%d by %d, size %d: row %d, byte %d", rows, k, size, row,
                   at);
        }
    }
}

/* The regions of `size` bytes that end where these do, which is at a guard page. */
static uint8_t **ends_of(uint8_t **ends, uint8_t *const *whole, int count, int room, int size) {
    for (int i = 0; i < count; i++)
        ends[i] = whole[i] + room - size;
    return ends;
}

static void check_sizes(const form *f, int k, int rows, int least, int most) {
    const size_t count = (size_t)k * (size_t)rows;
    const uint8_t *matrix = random_buffer(count);
    uint8_t *made = buffer_before_guard(count * ISAL_TABLE_SIZE);
    f->init(k, rows, matrix, made);
    /* Callers copy tables to wherever they like. */
    uint8_t *moved =
        memcpy(buffer_before_guard(count * ISAL_TABLE_SIZE + 3), made, count * ISAL_TABLE_SIZE);
    uint8_t *whole[MOST];
    for (int i = 0; i < k + rows; i++)
        whole[i] = random_buffer((size_t)most + 1);

    for (int size = least; size <= most; size += 1 + size / 70 * 6) {
        const uint8_t *tables = size % 5 == 0 ? moved : made;
        uint8_t *data[MOST];
        uint8_t **parity = ends_of(data, whole, k + rows, most + 1, size) + k;
        for (int row = 0; row < rows; row++)
            memset(parity[row] - 1, 0xAA, (size_t)size + 1);
        f->encode(size, k, rows, tables, data, parity);
        expect_sums(parity, rows, matrix, data, k, size);

        /* Adding every column again leaves zeros. Slices of the tables then make the ends anew. */
        for (int j = 0; j < k; j++)
            f->update(size, k, rows, j, tables, data[j], parity);
        for (int j = 0; j < k; j++)
            f->mad(size, k, j, tables, data[j], parity[0]);
        expect_sums(parity, 1, matrix, data, k, size);
        expect_sums(parity + 1, rows - 1, matrix, data, 0, size);
        const int last = (rows - 1) * k;
        f->dot(size, k, tables + last * ISAL_TABLE_SIZE, data, parity[rows - 1]);
        expect_sums(parity + rows - 1, 1, matrix + last, data, k, size);
        for (int row = 0; row < rows; row++)
            EXPECT(parity[row][-1] == 0xAA, "it wrote before row %d, of size %d", row, size);
    }
    release_buffers();
}

START_TEST(every_count_of_rows_at_every_short_size) {
    check_sizes(&forms[0], 1, _i, 0, 70);
    check_sizes(&forms[0], 2 + _i % 4, _i, 0, 300);
}
END_TEST

/* Above 4 KiB another copy of the loop runs, which prefetches. */
START_TEST(every_count_of_rows_in_longer_shards) {
    check_sizes(&forms[0], 3, _i, 4096, 4096);
    check_sizes(&forms[0], 3, _i, 4097, 4900);
}
END_TEST

START_TEST(long_shards_and_many) {
    const form *f = &forms[_i];
    check_sizes(f, 3, 2, 0, 100);
    check_sizes(f, 37, 9, 411, 411);
    check_sizes(f, 2, 7, 33001, 33001);
    check_sizes(f, 1, 4, 524321, 524321);
}
END_TEST

START_TEST(nothing_to_do) {
    const form *f = &forms[_i];
    uint8_t *parity = random_buffer(9);
    f->init(0, 0, NULL, NULL);
    f->init(-1, 1, NULL, NULL);
    f->encode(0, 1, 1, parity, NULL, NULL);
    f->encode(-1, 1, 1, parity, NULL, NULL);
    f->encode(9, 1, 0, parity, NULL, NULL);
    f->encode(9, 1, -1, parity, NULL, NULL);
    f->update(9, 1, 0, 0, parity, NULL, NULL);
    f->encode(9, 0, 1, parity, NULL, &parity);
    expect_sums(&parity, 1, parity, NULL, 0, 9);
}
END_TEST

START_TEST(single_elements_and_their_tables) {
    for (unsigned i = 0; i < 256; i++) {
        const uint8_t a = (uint8_t)i;
        uint8_t table[ISAL_TABLE_SIZE];
        gf_vect_mul_init_base(a, table);
        for (unsigned b = 0; b < 256; b++)
            EXPECT(gf_mul(a, (uint8_t)b) == products[a][b] &&
                       (table[b % 16] ^ table[16 + b / 16]) == products[a][b],
                   "%u * %u", a, b);
        EXPECT(a == 0 ? gf_inv(a) == 0 : products[a][gf_inv(a)] == 1, "the inverse of %u", a);
    }
}
END_TEST

START_TEST(scaling) {
    static const int sizes[] = {0, 32, 64, 96, 32 << 10, (32 << 10) + 32};
    const int size = sizes[_i];
    const uint8_t c = (uint8_t)(2 + random_below(254));
    uint8_t table[ISAL_TABLE_SIZE];
    uint8_t *data = random_buffer((size_t)size);
    for (size_t slack = 0; slack < 2; slack++) {
        uint8_t *product = random_buffer((size_t)size + slack);
        gf_vect_mul_init(c, table);
        EXPECT(gf_vect_mul(size, table, data, product) == 0, "it failed");
        expect_sums(&product, 1, &c, &data, 1, size);
        EXPECT(gf_vect_mul(size + 16, table, product, product) != 0 &&
                   gf_vect_mul_base(size + 16, table, product, product) != 0,
               "an odd size");
        gf_vect_mul_init_base(gf_inv(c), table);
        EXPECT(gf_vect_mul_base(size, table, product, product) == 0 &&
                   memcmp(product, data, (size_t)size) == 0,
               "scaling back");
    }
}
END_TEST

static void check_xor(int k, int least, int most) {
    uint8_t ones[MOST];
    uint8_t *whole[MOST];
    memset(ones, 1, sizeof ones);
    for (int i = 0; i <= k; i++)
        whole[i] = random_buffer((size_t)most);
    for (int size = least; size <= most; size++) {
        uint8_t *regions[MOST];
        EXPECT(xor_gen(k + 1, size, (void **)ends_of(regions, whole, k + 1, most, size)) == 0,
               "it failed");
        expect_sums(regions + k, 1, ones, regions, k, size);
        /* In place: the sum, and all but the first, give the first. */
        uint8_t *first = regions[0];
        regions[0] = regions[k];
        xor_gen(k + 1, size, (void **)regions);
        EXPECT(memcmp(regions[k], first, (size_t)size) == 0, "in place, of size %d", size);
    }
    EXPECT(xor_gen(2, most, (void **)whole) != 0, "it takes two sources at least");
}

START_TEST(sums) {
    check_xor(2, 0, 330);
    check_xor(40, 127, 129);
    check_xor(3, (32 << 10) + 63, (32 << 10) + 64);
}
END_TEST

START_TEST(inverses) {
    int singular = 0;
    for (int trial = 0; trial < 200; trial++) {
        const int n = trial == 0 ? MOST : 1 + trial % 6;
        const size_t count = (size_t)n * (size_t)n;
        uint8_t *matrix = random_buffer(count);
        for (size_t i = 0; trial > 0 && i < count; i++)
            matrix[i] &= random_below(2) ? 0xFF : 0;
        uint8_t *inverse = random_buffer(count);
        if (gf_invert_matrix(copy_of(matrix, count), inverse, n) == -1) {
            singular++;
            continue;
        }
        uint8_t *rows[MOST];
        uint8_t *identity[MOST];
        uint8_t *entries = buffer_before_guard(count);
        for (int i = 0; i < n; i++) {
            rows[i] = inverse + i * n;
            identity[i] = entries + i * n;
            identity[i][i] = 1;
        }
        expect_sums(identity, n, matrix, rows, n, n);
        release_buffers();
    }
    EXPECT(singular > 20 && singular < 180, "%d were singular", singular);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "isal");
    multiply_by_the_reference();
    tcase_add_loop_test(tcase, every_count_of_rows_at_every_short_size, 1, 14);
    tcase_add_loop_test(tcase, every_count_of_rows_in_longer_shards, 1, 14);
    tcase_add_loop_test(tcase, long_shards_and_many, 0, COUNT(forms));
    tcase_add_loop_test(tcase, nothing_to_do, 0, COUNT(forms));
    tcase_add_test(tcase, single_elements_and_their_tables);
    tcase_add_loop_test(tcase, scaling, 0, 6);
    tcase_add_test(tcase, sums);
    tcase_add_test(tcase, inverses);
}
