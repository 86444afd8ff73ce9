/* Constant time, under Valgrind, which fails the run on any branch or address that depends on
 * memory marked undefined. */
#include <valgrind/memcheck.h>

#include "aes/aes.h"
#include "gf256/blocks.h"

/* The control: unless the marks reach the results, a run with no reports proves nothing. */
static void expect_secret(const uint8_t *byte) {
    uint8_t undefined_bits = 0;
    EXPECT(VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == 1 && undefined_bits != 0,
           "the result is not marked: is this under Valgrind?");
}

START_TEST(arithmetic) {
    static const size_t counts[] = {1, 7, 15, 31, 100};
    gf2n_field *f = open_field(_i == 0 ? 0x11D : 0x11B, GF2N_BACKEND_AUTO);
    uint8_t a[100] = {0};
    uint8_t b[100] = {0};
    uint8_t results[5][100] = {{0}};
    VALGRIND_MAKE_MEM_UNDEFINED(a, sizeof a);
    VALGRIND_MAKE_MEM_UNDEFINED(b, sizeof b);
    for (size_t i = 0; i < COUNT(counts); i++) {
        gf2n_mul(f, results[0], a, b, counts[i]);
        gf2n_sqr(f, results[1], a, counts[i]);
        gf2n_sqrt(f, results[2], a, counts[i]);
        (void)gf2n_inv(f, results[3], a, counts[i]);
        (void)gf2n_div(f, results[4], a, b, counts[i]);
        for (size_t r = 0; r < COUNT(results); r++)
            expect_secret(&results[r][counts[i] - 1]);
    }
    gf2n_field_free(f);
}
END_TEST

START_TEST(aes_example) {
    enum { BLOCKS = 256 + 3 };
    uint8_t key[AES128_KEY_SIZE] = {0};
    uint8_t text[BLOCKS * AES128_BLOCK_SIZE] = {0};
    aes128 aes;
    VALGRIND_MAKE_MEM_UNDEFINED(key, sizeof key);
    EXPECT_OK(aes128_open(&aes, key));
    expect_secret(aes.round_keys[AES128_ROUNDS]);

    VALGRIND_MAKE_MEM_UNDEFINED(text, sizeof text);
    aes128_encrypt(&aes, text, text, BLOCKS);
    expect_secret(text);
    aes128_decrypt(&aes, text, text, BLOCKS);
    expect_secret(text);
    aes128_close(&aes);
}
END_TEST

/* Blocks are not secret. But the kernels work on whole vectors, of which some bytes are never set,
 * and here Valgrind shows that nothing depends on those. */
START_TEST(the_decoder_heeds_no_unset_byte) {
    const code c = open_code(parameters_at(_i), GF2N_BACKEND_AUTO);
    uint8_t block[FULL_LENGTH];
    random_codeword(&c, block);
    const erasures erased = damage(&c, block, c.p.parity / 4, c.p.parity / 2);
    EXPECT(decode(&c, block, &erased), "%s: not mended", c.name);
    close_code(&c);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "secrets");
    tcase_add_loop_test(tcase, arithmetic, 0, 2);
    tcase_add_test(tcase, aes_example);
    tcase_add_loop_test(tcase, the_decoder_heeds_no_unset_byte, 0, 7);
}
