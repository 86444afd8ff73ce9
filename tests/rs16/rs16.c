/* Reed-Solomon blocks in the fields of degree 2 to 16. */
#include "rs16/blocks.h"

static void expect_codeword(const char *modulus, unsigned first_root, const uint16_t *expected,
                            size_t length, unsigned parity) {
    gf2n_field *f = open_modulus(modulus, GF2N_BACKEND_AUTO);
    gf2n_rs16 *rs = NULL;
    uint16_t block[32] = {0};
    memcpy(block, expected, (length - parity) * sizeof *block);
    EXPECT_OK(gf2n_rs16_new(&rs, f, parity, first_root, 1));
    EXPECT_OK(gf2n_rs16_encode(rs, block, length));
    EXPECT(memcmp(block, expected, length * sizeof *block) == 0, "modulo %s", modulus);
    gf2n_rs16_free(rs);
    gf2n_field_free(f);
}

START_TEST(known_answers) {
    expect_codeword("0x13", 6, (uint16_t[]){1, 2, 3, 4, 5, 6, 9, 4, 0xd, 0xc}, 10, 4);
    /* The codeword of the message 1 is the generator. This is IEEE 802.3's, for RS(544,514). */
    static const uint16_t generator[] = {1,   575, 552, 187, 230, 552, 1,   108, 565, 282, 249,
                                         593, 132, 94,  720, 495, 385, 942, 503, 883, 361, 788,
                                         610, 193, 392, 127, 185, 158, 128, 834, 523};
    expect_codeword("0x409", 0, generator, COUNT(generator), 30);
}
END_TEST

START_TEST(all_damage_within_the_bound_is_mended) {
    const code c = open_code(_i);
    const uint16_t *sent = random_codeword(&c);
    EXPECT(is_codeword(&c, sent), "%s: no codeword", c.name);
    const size_t some = random_below(c.parity + 1);
    const size_t damages[][2] = {
        {0, 0}, {c.parity / 2, 0}, {0, c.parity}, {(c.parity - some) / 2, some}, {c.parity / 5, 1}};
    for (size_t i = 0; i < COUNT(damages); i++) {
        uint16_t *block = copy_block(&c, sent);
        EXPECT(decode(&c, block, damage(&c, block, damages[i][0], damages[i][1])) &&
                   memcmp(block, sent, c.length * sizeof *block) == 0,
               "%s: %zu errors and %zu erasures", c.name, damages[i][0], damages[i][1]);
    }
    close_code(&c);
}
END_TEST

START_TEST(more_damage_gives_a_refusal_or_a_near_codeword) {
    const code c = open_code(_i);
    for (size_t trial = 0; trial < (c.length < 300 ? 20 : 2); trial++) {
        const size_t spare = random_below(c.parity < 4 ? c.parity + 1 : 5);
        uint16_t *block = random_codeword(&c);
        const erasures erased = damage(&c, block, spare / 2 + 1, c.parity - spare);
        EXPECT(!decode(&c, block, erased) || is_codeword(&c, block), "%s: no codeword", c.name);
    }
    uint16_t *block = random_codeword(&c);
    EXPECT(!decode(&c, block, damage(&c, block, 0, c.parity + 1)), "%s: too many erasures", c.name);
    close_code(&c);
}
END_TEST

#define REFUSED(call) EXPECT_STATUS(call, GF2N_ERR_ARGUMENT)

START_TEST(bad_codes_are_refused) {
    static const char *const unsupported[] = {"0x1F", "0x11B", "17,3,0"};
    gf2n_field *f = open_modulus("0x13", GF2N_BACKEND_AUTO);
    gf2n_rs16 *rs = (void *)f;
    REFUSED(gf2n_rs16_new(NULL, f, 4, 0, 1));
    REFUSED(gf2n_rs16_new(&rs, NULL, 4, 0, 1));
    EXPECT(rs == NULL, "a failure must clear it");
    static const unsigned bad[][3] = {{0, 0, 1}, {15, 0, 1}, {4, 16, 1}, {4, 0, 0},
                                      {4, 0, 3}, {4, 0, 10}, {4, 0, 16}, {4, 0, UINT32_MAX}};
    for (size_t i = 0; i < COUNT(bad); i++)
        REFUSED(gf2n_rs16_new(&rs, f, bad[i][0], bad[i][1], bad[i][2]));
    for (size_t i = 0; i <= COUNT(unsupported); i++) {
        gf2n_field_free(f);
        f = i < COUNT(unsupported) ? open_modulus(unsupported[i], GF2N_BACKEND_AUTO)
                                   : open_degree(6, GF2N_BASIS_NORMAL, GF2N_BACKEND_AUTO);
        EXPECT_STATUS(gf2n_rs16_new(&rs, f, 4, 0, 1), GF2N_ERR_UNSUPPORTED);
    }
    gf2n_rs16_free(NULL);
    gf2n_field_free(f);
}
END_TEST

START_TEST(bad_blocks_are_refused) {
    const code c = open_code(0);
    uint16_t *block = random_codeword(&c);
    REFUSED(gf2n_rs16_encode(NULL, block, c.length));
    REFUSED(gf2n_rs16_encode(c.rs, NULL, c.length));
    REFUSED(gf2n_rs16_encode(c.rs, block, c.parity));
    REFUSED(gf2n_rs16_encode(c.rs, block, 1024));
    REFUSED(gf2n_rs16_decode(c.rs, block, 1024, NULL, 0, NULL, NULL));
    REFUSED(gf2n_rs16_decode(c.rs, block, c.length, NULL, 1, NULL, NULL));
    REFUSED(gf2n_rs16_decode(c.rs, block, c.length, (uint16_t[]){544}, 1, NULL, NULL));
    REFUSED(gf2n_rs16_decode(c.rs, block, c.length, (uint16_t[]){9, 3, 9}, 3, NULL, NULL));
    block[7] ^= 1;
    EXPECT_OK(gf2n_rs16_decode(c.rs, block, c.length, NULL, 0, NULL, NULL));

    block[c.length - 1] |= 1024;
    REFUSED(gf2n_rs16_decode(c.rs, block, c.length, NULL, 0, NULL, NULL));
    block[c.length - c.parity - 1] |= 1024;
    const uint16_t *before = copy_block(&c, block);
    REFUSED(gf2n_rs16_encode(c.rs, block, c.length));
    EXPECT(memcmp(block, before, c.length * sizeof *block) == 0, "a failure wrote");
    close_code(&c);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "rs16");
    tcase_add_test(tcase, known_answers);
    tcase_add_loop_test(tcase, all_damage_within_the_bound_is_mended, 0, CODE_COUNT);
    tcase_add_loop_test(tcase, more_damage_gives_a_refusal_or_a_near_codeword, 0, CODE_COUNT);
    tcase_add_test(tcase, bad_codes_are_refused);
    tcase_add_test(tcase, bad_blocks_are_refused);
}
