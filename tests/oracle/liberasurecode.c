/* LIBERASURECODE against liberasurecode's own back end, through the interface that Swift uses. */
#include <liberasurecode/erasurecode.h>

#include "oracle/peer.h"

enum { HEADER_SIZE = 80, MOST_FRAGMENTS = 32 };

static const size_t shapes[][2] = {{1, 1},  {1, 4},  {2, 2},  {4, 2},  {6, 3},  {8, 1},
                                   {10, 4}, {13, 7}, {3, 12}, {28, 4}, {16, 16}};

typedef struct fragments {
    int instance;
    char **data, **parity;
    uint64_t size;
} fragments;

static fragments fragments_of(size_t k, size_t m, const void *object, size_t size) {
    struct ec_args args = {.k = (int)k, .m = (int)m, .hd = (int)m, .ct = CHKSUM_NONE};
    fragments f = {.instance =
                       liberasurecode_instance_create(EC_BACKEND_LIBERASURECODE_RS_VAND, &args)};
    EXPECT(f.instance > 0, "it has no such back end");
    EXPECT(liberasurecode_encode(f.instance, object, size, &f.data, &f.parity, &f.size) == 0 &&
               (f.size - HEADER_SIZE) * k == size,
           "it did not encode");
    return f;
}

static fragments fragments_of_stripe(const stripe *t) {
    uint8_t *object = buffer_before_guard(t->k * t->size);
    for (size_t d = 0; d < t->k; d++)
        memcpy(object + d * t->size, t->shards[d], t->size);
    return fragments_of(t->k, t->m, object, t->k * t->size);
}

static void release(const fragments *f) {
    liberasurecode_encode_cleanup(f->instance, f->data, f->parity);
    liberasurecode_instance_destroy(f->instance);
}

static void encode(const stripe *t) {
    const fragments f = fragments_of_stripe(t);
    for (size_t i = 0; i < t->m; i++)
        memcpy(t->shards[t->k + i], f.parity[i] + HEADER_SIZE, t->size);
    release(&f);
}

/* Our shards, behind its headers. */
static void rebuild(const stripe *t) {
    const fragments f = fragments_of_stripe(t);
    char *available[MOST_FRAGMENTS];
    int count = 0;
    for (size_t i = 0; i < t->count; i++) {
        if (t->present[i]) {
            available[count] = i < t->k ? f.data[i] : f.parity[i - t->k];
            memcpy(available[count++] + HEADER_SIZE, t->shards[i], t->size);
        }
    }
    char *object = NULL;
    uint64_t size = 0;
    EXPECT(liberasurecode_decode(f.instance, available, count, f.size, 0, &object, &size) == 0 &&
               size == t->k * t->size,
           "it did not decode");
    for (size_t d = 0; d < t->k; d++)
        memcpy(t->shards[d], object + d * t->size, t->size);
    liberasurecode_decode_cleanup(f.instance, object);
    release(&f);
}

START_TEST(each_rebuilds_what_the_other_encoded) {
    exchange_shards(&(peer){16, GF2N_MATRIX_LIBERASURECODE, encode, rebuild}, shapes[_i][0],
                    shapes[_i][1]);
}
END_TEST

/* JERASURE has the same first row, so only a second loss tells the two apart. */
START_TEST(it_is_not_jerasure) {
    const gf2n_matrix matrix = _i == 0 ? GF2N_MATRIX_LIBERASURECODE : GF2N_MATRIX_JERASURE;
    const fragments f = fragments_of(2, 2, "ABCD", 4);
    uint8_t object[4];
    uint8_t *const shards[] = {object, object + 2, (uint8_t *)f.parity[0] + HEADER_SIZE,
                               (uint8_t *)f.parity[1] + HEADER_SIZE};
    gf2n_erasure *code = named_code(gf2n_field_get(16), 2, 2, matrix);
    EXPECT_OK(gf2n_erasure_rebuild(code, shards, (const bool[]){false, false, true, true}, 2));
    EXPECT(memcmp(object, _i == 0 ? "ABCD" : "?>=8", 4) == 0, "it gave %.4s", object);
    gf2n_erasure_free(code);
    release(&f);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "liberasurecode");
    tcase_add_loop_test(tcase, each_rebuilds_what_the_other_encoded, 0, COUNT(shapes));
    tcase_add_loop_test(tcase, it_is_not_jerasure, 0, 2);
}
