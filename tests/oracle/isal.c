/* CAUCHY and ISAL_RS against ISA-L. */
#include <isa-l/erasure_code.h>

#include "oracle/peer.h"

static const size_t shapes[][2] = {{1, 1},  {4, 2},  {6, 3},  {8, 1},
                                   {10, 4}, {17, 3}, {3, 12}, {200, 55}};

static void (*generate)(unsigned char *generator, int rows, int k);

/* The identity, and then the parity's rows. */
static uint8_t *generator_of(const stripe *t) {
    uint8_t *generator = buffer_before_guard(t->count * t->k);
    generate(generator, (int)t->count, (int)t->k);
    return generator;
}

static void apply(const stripe *t, size_t rows, uint8_t *matrix, uint8_t **sources,
                  uint8_t **outputs) {
    uint8_t *tables = buffer_after_guard(32 * t->k * rows);
    ec_init_tables((int)t->k, (int)rows, matrix, tables);
    ec_encode_data((int)t->size, (int)t->k, (int)rows, tables, sources, outputs);
}

static void encode(const stripe *t) {
    apply(t, t->m, generator_of(t) + t->k * t->k, t->shards, t->shards + t->k);
}

/* Its own way: invert the rows of the first k present shards. */
static void rebuild(const stripe *t) {
    const size_t k = t->k;
    const uint8_t *generator = generator_of(t);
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
            apply(t, 1, inverse + d * k, sources, &t->shards[d]);
}

START_TEST(each_rebuilds_what_the_other_encoded) {
    const bool is_cauchy = _i % 2 == 0;
    generate = is_cauchy ? gf_gen_cauchy1_matrix : gf_gen_rs_matrix;
    const peer isal = {8, is_cauchy ? GF2N_MATRIX_CAUCHY : GF2N_MATRIX_ISAL_RS, encode, rebuild};
    exchange_shards(&isal, shapes[_i / 2][0], shapes[_i / 2][1]);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "isa-l"), each_rebuilds_what_the_other_encoded, 0,
                        2 * COUNT(shapes));
}
