/* Bad input gets a status, and nothing is written. */
#include <limits.h>

#include "gf256/gf256.h"

static gf2n_status try_code(const gf2n_field *f, unsigned parity, unsigned first_root,
                            unsigned step) {
    static char not_null;
    gf2n_rs *rs = (gf2n_rs *)(void *)&not_null;
    const gf2n_status status = gf2n_rs_new(&rs, f, parity, first_root, step);
    EXPECT((rs != NULL) == (status == GF2N_OK), "*out does not match '%s'", gf2n_strerror(status));
    gf2n_rs_free(rs);
    return status;
}

START_TEST(parameters_out_of_range) {
    const gf2n_field *f = gf2n_field_get(8);
    EXPECT_STATUS(gf2n_rs_new(NULL, f, 2, 0, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(try_code(NULL, 2, 0, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(try_code(f, 0, 0, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(try_code(f, 255, 0, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(try_code(f, UINT_MAX, 0, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(try_code(f, 2, 256, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(try_code(f, 2, UINT_MAX, 1), GF2N_ERR_ARGUMENT);
    for (unsigned step = 0; step < 260; step++) {
        unsigned order = 1;
        while (step * order % 255 != 0)
            order++;
        EXPECT_STATUS(try_code(f, 1, 0, step),
                      step < 255 && order == 255 ? GF2N_OK : GF2N_ERR_ARGUMENT);
    }
}
END_TEST

START_TEST(only_primitive_moduli_have_codes) {
    gf2n_field *f = open_field(moduli[_i], GF2N_BACKEND_AUTO);
    EXPECT_STATUS(try_code(f, 2, 0, 1), _i < PRIMITIVE_COUNT ? GF2N_OK : GF2N_ERR_UNSUPPORTED);
    gf2n_field_free(f);
}
END_TEST

START_TEST(other_degrees_have_no_codes) {
    for (int i = 0; i < subject_count(); i++)
        if (subject_at(i)->ref.degree != 8)
            EXPECT_STATUS(try_code(subject_at(i)->field, 2, 0, 1), GF2N_ERR_UNSUPPORTED);
}
END_TEST

/* The block has one error, so a decoder that went ahead would write. */
static void expect_refusal(const gf2n_rs *rs, size_t length, const uint8_t *positions, size_t count,
                           gf2n_status expected) {
    const uint8_t before[20] = {[3] = 1};
    uint8_t *block = copy_of(before, sizeof before);
    uint8_t changed[4] = {0};
    size_t changed_count = 99;
    EXPECT_STATUS(gf2n_rs_decode(rs, block, length, positions, count, changed, &changed_count),
                  expected);
    EXPECT(memcmp(block, before, sizeof before) == 0 && changed[0] == 0 && changed_count == 99,
           "a refusal wrote");
}

START_TEST(bad_blocks) {
    static const size_t lengths[] = {0, 1, 4, 256, 256 + 20, SIZE_MAX};
    const code c = open_code((parameters){0x11D, 4, 0, 1, 20}, GF2N_BACKEND_AUTO);
    uint8_t *no_access = buffer_before_guard(0);
    for (size_t i = 0; i < COUNT(lengths); i++) {
        EXPECT_STATUS(gf2n_rs_encode(c.rs, no_access, lengths[i]), GF2N_ERR_ARGUMENT);
        expect_refusal(c.rs, lengths[i], NULL, 0, GF2N_ERR_ARGUMENT);
    }
    EXPECT_STATUS(gf2n_rs_encode(NULL, no_access, 20), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_rs_encode(c.rs, NULL, 20), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_rs_decode(c.rs, NULL, 20, NULL, 0, NULL, NULL), GF2N_ERR_ARGUMENT);
    expect_refusal(NULL, 20, NULL, 0, GF2N_ERR_ARGUMENT);
    close_code(&c);
}
END_TEST

START_TEST(bad_erasures) {
    const code c = open_code((parameters){0x11D, 4, 0, 1, 20}, GF2N_BACKEND_AUTO);
    const uint8_t five[] = {3, 0, 19, 1, 2};
    expect_refusal(c.rs, 20, NULL, 1, GF2N_ERR_ARGUMENT);
    expect_refusal(c.rs, 20, (uint8_t[]){20}, 1, GF2N_ERR_ARGUMENT);
    expect_refusal(c.rs, 20, (uint8_t[]){3, 255}, 2, GF2N_ERR_ARGUMENT);
    expect_refusal(c.rs, 20, (uint8_t[]){3, 0, 3}, 3, GF2N_ERR_ARGUMENT);
    expect_refusal(c.rs, 20, (uint8_t[]){0, 1, 2, 3, 4, 4}, 6, GF2N_ERR_ARGUMENT);
    expect_refusal(c.rs, 20, copy_of(five, 5), SIZE_MAX, GF2N_ERR_ARGUMENT);
    expect_refusal(c.rs, 20, five, 5, GF2N_ERR_CORRUPT);

    /* A codeword is no excuse. */
    uint8_t zeros[20] = {0};
    EXPECT_STATUS(gf2n_rs_decode(c.rs, zeros, 20, zeros, 2, NULL, NULL), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_rs_decode(c.rs, zeros, 20, five, 5, NULL, NULL), GF2N_ERR_CORRUPT);
    close_code(&c);
}
END_TEST

void add_rs_refusal_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "rs-refusals");
    tcase_add_test(tcase, parameters_out_of_range);
    tcase_add_loop_test(tcase, only_primitive_moduli_have_codes, 0, MODULUS_COUNT);
    tcase_add_test(tcase, other_degrees_have_no_codes);
    tcase_add_test(tcase, bad_blocks);
    tcase_add_test(tcase, bad_erasures);
}
