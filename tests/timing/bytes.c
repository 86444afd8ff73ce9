/* What stands on the kernels of GF(2^8). */
#include "aes/aes.h"
#include "gf256/blocks.h"
#include "timing/timing.h"

START_TEST(the_aes_example) {
    enum { BLOCKS = 256 + 3 };
    const uint8_t *key = secret_bytes(AES128_KEY_SIZE);
    uint8_t *text = secret_bytes((size_t)BLOCKS * AES128_BLOCK_SIZE);
    aes128 aes;
    gf2n_status opened = GF2N_OK;
    EXPECT_NO_LEAK("AES", opened = aes128_open(&aes, key));
    EXPECT_OK(opened);
    EXPECT_NO_LEAK("AES", aes128_encrypt(&aes, text, text, BLOCKS));
    EXPECT_NO_LEAK("AES", aes128_decrypt(&aes, text, text, BLOCKS));
    EXPECT(is_secret(aes.round_keys[AES128_ROUNDS]) && is_secret(text), "the marks were lost");
    aes128_close(&aes);
}
END_TEST

/* Blocks are not secret. But the kernels work on whole vectors, of which some bytes are never set,
 * and the same watch shows that nothing depends on those. */
START_TEST(the_decoder_heeds_no_unset_byte) {
    const code c = open_code(parameters_at(_i), GF2N_BACKEND_AUTO);
    uint8_t block[FULL_LENGTH];
    bool mended = false;
    EXPECT_NO_LEAK(c.name, random_codeword(&c, block));
    const erasures erased = damage(&c, block, c.p.parity / 4, c.p.parity / 2);
    EXPECT_NO_LEAK(c.name, mended = decode(&c, block, &erased));
    EXPECT(mended, "%s: not mended", c.name);
    close_code(&c);
}
END_TEST

void add_byte_tests(TCase *tcase) {
    tcase_add_test(tcase, the_aes_example);
    tcase_add_loop_test(tcase, the_decoder_heeds_no_unset_byte, 0, 7);
}
