/* CCSDS's code in its dual basis. */
#include "gf256/blocks.h"
#include "gf256/gf256.h"

START_TEST(a_known_answer) {
    gf2n_rs *rs = NULL;
    uint8_t block[FULL_LENGTH] = {[222] = 1};
    EXPECT_OK(gf2n_rs_new_ccsds(&rs, 32));
    EXPECT_OK(gf2n_rs_encode(rs, block, sizeof block));
    EXPECT(memcmp(block + 223, "\x66\x08\x27\xf2", 4) == 0, "the parity differs");
    gf2n_rs_free(rs);
}
END_TEST

static uint8_t in_dual_basis(const gf2n_field *f, uint8_t z) {
    unsigned byte = 0;
    for (unsigned i = 0; i < 8; i++) {
        uint8_t product = 2;
        gf2n_pow(f, &product, &product, &(uint8_t){(uint8_t)(117 * i % 255)}, 1);
        gf2n_mul(f, &product, &product, &z, 1);
        byte |= (unsigned)gf2n_trace(f, &product) << (7 - i);
    }
    return (uint8_t)byte;
}

START_TEST(it_is_the_conventional_code_in_other_bytes) {
    const unsigned parity = _i % 2 == 0 ? 32 : 16;
    const size_t length = _i < 2 ? FULL_LENGTH : 40;
    code c = open_code((parameters){0x187, parity, parity == 32 ? 112 : 120, 11, length},
                       GF2N_BACKEND_AUTO);
    uint8_t sent[FULL_LENGTH];
    uint8_t block[FULL_LENGTH] = {0};
    random_codeword(&c, sent);
    for (size_t i = 0; i < length; i++)
        sent[i] = in_dual_basis(c.field, sent[i]);

    gf2n_rs_free(c.rs);
    EXPECT_OK(gf2n_rs_new_ccsds(&c.rs, parity));
    EXPECT_OK(gf2n_rs_encode(c.rs, memcpy(block, sent, length - parity), length));
    EXPECT(memcmp(block, sent, length) == 0, "%s: the parity differs", c.name);
    for (size_t errors = 0; errors <= parity / 2; errors++) {
        const erasures erased = damage(&c, block, errors, errors > 0 ? parity - 2 * errors : 0);
        EXPECT(decode(&c, block, &erased) && memcmp(block, sent, length) == 0, "%s: %zu errors",
               c.name, errors);
    }
    close_code(&c);
}
END_TEST

START_TEST(other_parities_are_refused) {
    gf2n_rs *rs = (void *)&rs;
    EXPECT_STATUS(gf2n_rs_new_ccsds(NULL, 32), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_rs_new_ccsds(&rs, 8), GF2N_ERR_ARGUMENT);
    EXPECT(rs == NULL, "a failure must clear it");
}
END_TEST

void add_ccsds_tests(TCase *tcase) {
    tcase_add_test(tcase, a_known_answer);
    tcase_add_loop_test(tcase, it_is_the_conventional_code_in_other_bytes, 0, 4);
    tcase_add_test(tcase, other_parities_are_refused);
}
