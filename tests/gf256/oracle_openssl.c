/* The AES example against OpenSSL, on random keys and data. */
#include <openssl/evp.h>

#include "aes/aes.h"
#include "gf256/fields.h"

static uint8_t *by_openssl(const uint8_t *key, const uint8_t *in, size_t size, bool encrypt) {
    uint8_t *out = buffer_before_guard(size + AES128_BLOCK_SIZE);
    int written = 0;
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    EXPECT(EVP_CipherInit_ex(context, EVP_aes_128_ecb(), NULL, key, NULL, encrypt) &&
               EVP_CIPHER_CTX_set_padding(context, 0) &&
               EVP_CipherUpdate(context, out, &written, in, (int)size) && (size_t)written == size,
           "OpenSSL failed");
    EVP_CIPHER_CTX_free(context);
    return out;
}

START_TEST(both_directions_agree) {
    random_seed((uint64_t)_i);
    const size_t blocks = _i < 40 ? (size_t)_i : random_below(800);
    const size_t size = blocks * AES128_BLOCK_SIZE;
    uint8_t key[AES128_KEY_SIZE];
    uint8_t *in = buffer_before_guard(size);
    uint8_t *out = buffer_before_guard(size);
    random_bytes(key, sizeof key);
    random_bytes(in, size);

    aes128 aes;
    EXPECT_OK(aes128_open(&aes, key));
    aes128_encrypt(&aes, out, in, blocks);
    EXPECT(memcmp(out, by_openssl(key, in, size, true), size) == 0, "encrypting %zu", blocks);
    aes128_decrypt(&aes, out, in, blocks);
    EXPECT(memcmp(out, by_openssl(key, in, size, false), size) == 0, "decrypting %zu", blocks);
    aes128_close(&aes);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "openssl"), both_directions_agree, 0, 64);
}
