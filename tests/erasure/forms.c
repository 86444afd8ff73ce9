/* The const and strided forms give the bytes of the plain ones, by every method. */
#include "erasure/erasure.h"

enum { GAP = 0xE7, SHAPE_COUNT = 8 };

static stripe stripe_of_shape(int shape) {
    const gf2n_field *f = gf2n_field_get(16);
    uint8_t rows[2 * 5 * 37];
    random_bytes(rows, sizeof rows);
    switch (shape) {
    case 0: return encoded_stripe(named_code(f, 4, 3, GF2N_MATRIX_CAUCHY), 70);
    case 1: return encoded_stripe(named_code(f, 3, 6, GF2N_MATRIX_JERASURE), 17000);
    case 2: return encoded_stripe(own_code(f, 37, 5, rows), 130);
    case 3: return encoded_stripe(named_code(f, 150, 130, GF2N_MATRIX_CAUCHY), 66);
    case 4: return encoded_stripe(named_code(f, 600, 500, GF2N_MATRIX_LIBERASURECODE), 2);
    case 5: return encoded_stripe(leopard_code(40, 20), 128);
    case 6: return encoded_stripe(leopard_code(5, 3), 64);
    default: return encoded_stripe(named_code(f, 3, 0, GF2N_MATRIX_CAUCHY), 10);
    }
}

/* A copy of some shards, with gaps between them. The last ends at a guard page. */
static uint8_t *spread(uint8_t *const shards[], size_t count, size_t stride, size_t size) {
    if (count == 0)
        return NULL;
    const size_t span = (count - 1) * stride + size;
    uint8_t *buffer = memset(buffer_before_guard(span), GAP, span);
    for (size_t i = 0; i < count; i++)
        memcpy(buffer + i * stride, shards[i], size);
    return buffer;
}

static void expect_spread(const uint8_t *buffer, uint8_t *const shards[], size_t count,
                          size_t stride, size_t size) {
    EXPECT(count == 0 || memcmp(buffer, spread(shards, count, stride, size),
                                (count - 1) * stride + size) == 0,
           "a shard is wrong, or a gap was written");
}

static void lose_data_and_parity(const stripe *t) {
    if (t->m == 0)
        return;
    lose(t, 1);
    lose(t, t->count - 1);
    lose_some(t, t->m - 2);
}

static gf2n_erasure_plan *plan_for_all(const stripe *t) {
    gf2n_erasure_plan *plan = NULL;
    const bool *wanted = memset(buffer_before_guard(t->count), 1, t->count);
    EXPECT_OK(gf2n_erasure_plan_new(&plan, t->code, t->present, wanted));
    return plan;
}

START_TEST(strided_encoding) {
    const stripe t = stripe_of_shape(_i);
    const size_t wide = t.size + 7;
    const size_t tight = t.size;
    const uint8_t *data = spread(t.shards, t.k, tight, t.size);
    uint8_t *parity = spread(t.shards + t.k, t.m, wide, t.size);
    for (size_t i = 0; i < t.m; i++)
        memset(parity + i * wide, 0, t.size);
    EXPECT_STATUS(gf2n_erasure_verify_strided(t.code, data, tight, parity, wide, t.size),
                  t.m > 0 ? GF2N_ERR_CORRUPT : GF2N_OK);
    EXPECT_OK(gf2n_erasure_encode_strided(t.code, data, tight, parity, wide, t.size));
    expect_spread(parity, t.shards + t.k, t.m, wide, t.size);
    EXPECT_OK(gf2n_erasure_verify_strided(t.code, data, tight, parity, wide, t.size));

    EXPECT_OK(gf2n_erasure_update(t.code, 2, t.shards[0], t.shards + t.k, t.size));
    EXPECT_OK(gf2n_erasure_update_strided(t.code, 2, data, parity, wide, t.size));
    expect_spread(parity, t.shards + t.k, t.m, wide, t.size);
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(strided_rebuilding) {
    const stripe t = stripe_of_shape(_i);
    const size_t stride = t.size + 3;
    lose_data_and_parity(&t);
    uint8_t *shards = spread(t.shards, t.count, stride, t.size);
    EXPECT_OK(gf2n_erasure_rebuild_strided(t.code, shards, stride, t.present, t.size));
    expect_spread(shards, t.originals, t.count, stride, t.size);

    gf2n_erasure_plan *plan = plan_for_all(&t);
    shards = spread(t.shards, t.count, stride, t.size);
    EXPECT_OK(gf2n_erasure_plan_run_strided(plan, shards, stride, t.size));
    expect_spread(shards, t.originals, t.count, stride, t.size);
    gf2n_erasure_plan_free(plan);
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(strided_correcting) {
    const stripe t = stripe_of_shape(0);
    const size_t stride = t.size + 5;
    bool corrupt[7];
    t.shards[2][9] ^= 1;
    uint8_t *shards = spread(t.shards, t.count, stride, t.size);
    EXPECT_OK(gf2n_erasure_correct_strided(t.code, shards, stride, t.present, corrupt, t.size));
    expect_spread(shards, t.originals, t.count, stride, t.size);

    lose(&t, 0);
    shards = spread(t.shards, t.count, stride, t.size);
    EXPECT_STATUS(gf2n_erasure_correct_strided(t.code, shards, stride, t.present, corrupt, t.size),
                  GF2N_ERR_UNCONFIRMED);
    EXPECT_OK(gf2n_erasure_correct_unconfirmed_strided(t.code, shards, stride, t.present, corrupt,
                                                       t.size));
    EXPECT(corrupt[2] && !corrupt[1], "it named another shard");
    expect_spread(shards, t.originals, t.count, stride, t.size);
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(const_forms) {
    const stripe t = stripe_of_shape(_i);
    const uint8_t **in = (void *)buffer_before_guard(t.count * sizeof *in);
    uint8_t **out = (void *)buffer_before_guard(t.count * sizeof *out);
    for (size_t i = 0; i < t.count; i++) {
        in[i] = t.shards[i];
        if (i >= t.k)
            memset(t.shards[i], 0, t.size);
    }
    EXPECT_STATUS(gf2n_erasure_verify_const(t.code, in, t.size),
                  t.m > 0 ? GF2N_ERR_CORRUPT : GF2N_OK);
    EXPECT_OK(gf2n_erasure_encode_const(t.code, in, t.m > 0 ? t.shards + t.k : NULL, t.size));
    EXPECT(stripe_is_intact(&t), "wrong parity");
    EXPECT_OK(gf2n_erasure_verify_const(t.code, in, t.size));

    /* An ignored entry points at a guard page. */
    uint8_t *ignored = buffer_before_guard(1) + 1;
    for (int by_plan = 0; by_plan < 2; by_plan++) {
        lose_data_and_parity(&t);
        for (size_t i = 0; i < t.count; i++) {
            in[i] = t.present[i] ? t.shards[i] : ignored;
            out[i] = t.present[i] ? ignored : t.shards[i];
        }
        gf2n_erasure_plan *plan = plan_for_all(&t);
        EXPECT_OK(by_plan ? gf2n_erasure_plan_run_const(plan, in, out, t.size)
                          : gf2n_erasure_rebuild_const(t.code, in, out, t.present, t.size));
        EXPECT(stripe_is_intact(&t), "wrong bytes");
        gf2n_erasure_plan_free(plan);
        restore(&t);
    }
    gf2n_erasure_free(t.code);
}
END_TEST

static void expect_strided(const stripe *t, const gf2n_erasure *code, const gf2n_erasure_plan *plan,
                           uint8_t *shards, size_t stride, size_t size, gf2n_status expected) {
    bool corrupt[7];
    const uint8_t *good = t->originals[0];
    EXPECT_STATUS(gf2n_erasure_encode_strided(code, good, t->size, shards, stride, size), expected);
    EXPECT_STATUS(gf2n_erasure_verify_strided(code, shards, stride, good, t->size, size), expected);
    EXPECT_STATUS(gf2n_erasure_update_strided(code, 0, good, shards, stride, size), expected);
    EXPECT_STATUS(gf2n_erasure_rebuild_strided(code, shards, stride, t->present, size), expected);
    EXPECT_STATUS(gf2n_erasure_plan_run_strided(plan, shards, stride, size), expected);
    EXPECT_STATUS(gf2n_erasure_correct_strided(code, shards, stride, t->present, corrupt, size),
                  expected);
}

START_TEST(bad_buffers) {
    const stripe t = stripe_of_shape(0);
    lose(&t, 0);
    gf2n_erasure_plan *plan = plan_for_all(&t);
    uint8_t *shards = spread(t.shards, t.count, t.size, t.size);
    expect_strided(&t, NULL, NULL, shards, t.size, t.size, GF2N_ERR_ARGUMENT);
    expect_strided(&t, t.code, plan, NULL, t.size, t.size, GF2N_ERR_ARGUMENT);
    expect_strided(&t, t.code, plan, shards, t.size - 1, t.size, GF2N_ERR_ARGUMENT);
    expect_strided(&t, t.code, plan, shards, 0 - t.size, t.size, GF2N_ERR_ARGUMENT);
    expect_strided(&t, t.code, plan, shards, PTRDIFF_MAX / 2, t.size, GF2N_ERR_ARGUMENT);
    expect_strided(&t, t.code, plan, shards, t.size, t.size - 1, GF2N_ERR_SIZE);
    expect_strided(&t, t.code, plan, NULL, SIZE_MAX, 0, GF2N_OK);
    expect_spread(shards, t.shards, t.count, t.size, t.size);

    const uint8_t *const gaps[7] = {shards};
    EXPECT_STATUS(gf2n_erasure_encode_const(NULL, gaps, t.shards, t.size), GF2N_ERR_ARGUMENT);
    for (int i = 0; i < 2; i++) {
        const uint8_t *const *in = i == 0 ? NULL : gaps;
        EXPECT_STATUS(gf2n_erasure_encode_const(t.code, in, t.shards, t.size), GF2N_ERR_ARGUMENT);
        EXPECT_STATUS(gf2n_erasure_verify_const(t.code, in, t.size), GF2N_ERR_ARGUMENT);
        EXPECT_STATUS(gf2n_erasure_rebuild_const(t.code, in, t.shards, t.present, t.size),
                      GF2N_ERR_ARGUMENT);
        EXPECT_STATUS(gf2n_erasure_plan_run_const(plan, in, t.shards, t.size), GF2N_ERR_ARGUMENT);
    }
    gf2n_erasure_plan_free(plan);
    gf2n_erasure_free(t.code);
}
END_TEST

void add_form_tests(TCase *tcase) {
    if (gf2n_field_get(16) == NULL)
        return;
    tcase_add_loop_test(tcase, strided_encoding, 0, SHAPE_COUNT);
    tcase_add_loop_test(tcase, strided_rebuilding, 0, SHAPE_COUNT);
    tcase_add_loop_test(tcase, const_forms, 0, SHAPE_COUNT);
    tcase_add_test(tcase, strided_correcting);
    tcase_add_test(tcase, bad_buffers);
}
