/* Against ISA-L, in both directions. */
#include <isa-l/erasure_code.h>

#include "support/stripe.h"
#include "support/test.h"

enum { SIZE = 1000 };

static const int shapes[][2] = {{1, 1},  {4, 2},  {6, 3},  {8, 1},
                                {10, 4}, {17, 3}, {3, 12}, {200, 55}};

static void isal_apply(int k, int rows, uint8_t *matrix, uint8_t **sources, uint8_t **outputs) {
    uint8_t *tables = buffer_after_guard(32 * (size_t)k * (size_t)rows);
    ec_init_tables(k, rows, matrix, tables);
    ec_encode_data(SIZE, k, rows, tables, sources, outputs);
}

/* Its own way: invert the rows of the first k present shards. */
static void isal_rebuild_data(const stripe *t, const uint8_t *generator) {
    const size_t k = t->k;
    uint8_t *chosen = buffer_before_guard(k * k);
    uint8_t *inverse = buffer_before_guard(k * k);
    uint8_t *sources[256];
    for (size_t shard = 0, n = 0; n < k; shard++) {
        if (t->present[shard]) {
            memcpy(chosen + n * k, generator + shard * k, k);
            sources[n++] = t->shards[shard];
        }
    }
    EXPECT(gf_invert_matrix(chosen, inverse, (int)k) == 0, "ISA-L found it singular");
    for (size_t d = 0; d < k; d++)
        if (!t->present[d])
            isal_apply((int)k, 1, inverse + d * k, sources, &t->shards[d]);
}

START_TEST(each_rebuilds_what_the_other_encoded) {
    const int k = shapes[_i / 2][0];
    const int m = shapes[_i / 2][1];
    const gf2n_matrix matrix = _i % 2 == 0 ? GF2N_MATRIX_CAUCHY : GF2N_MATRIX_ISAL_RS;
    uint8_t *generator = buffer_before_guard((size_t)(k + m) * (size_t)k);
    (matrix == GF2N_MATRIX_CAUCHY ? gf_gen_cauchy1_matrix : gf_gen_rs_matrix)(generator, k + m, k);
    const stripe t =
        encoded_stripe(named_code(gf2n_field_get(8), (size_t)k, (size_t)m, matrix), SIZE);
    EXPECT(memcmp(rows_of(t.code, 1), generator + t.k * t.k, t.k * t.m) == 0,
           "the matrices differ");

    /* Losing only data is safe for either matrix. */
    const size_t lost = t.k < t.m ? t.k : t.m;
    for (size_t d = 0; d < lost; d++)
        lose(&t, t.k - 1 - d);
    isal_rebuild_data(&t, generator);
    EXPECT(stripe_is_intact(&t), "ISA-L rebuilt wrong bytes from our parity");

    for (size_t p = t.k; p < t.count; p++)
        memset(t.shards[p], 0, SIZE);
    isal_apply(k, m, generator + t.k * t.k, t.shards, t.shards + k);
    for (size_t d = 0; d < lost; d++)
        lose(&t, t.k - 1 - d);
    EXPECT_OK(gf2n_erasure_rebuild(t.code, t.shards, t.present, SIZE));
    EXPECT(stripe_is_intact(&t), "we rebuilt wrong bytes from ISA-L's parity");
    gf2n_erasure_free(t.code);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "isa-l"), each_rebuilds_what_the_other_encoded, 0,
                        2 * COUNT(shapes));
}
