/* The AES example. */
#include "aes/aes.h"
#include "gf256/gf256.h"

/* Appendices B and C.1 of FIPS-197. */
static const struct {
    const char *key, *last_round_key, *plain, *cipher;
} vectors[] = {
    {"2b7e151628aed2a6abf7158809cf4f3c", "d014f9a8c9ee2589e13f0cc8b6630ca6",
     "3243f6a8885a308d313198a2e0370734", "3925841d02dc09fbdc118597196a0b32"},
    {"000102030405060708090a0b0c0d0e0f", "13111d7fe3944a17f307a78b4d2b30c5",
     "00112233445566778899aabbccddeeff", "69c4e0d86a7b0430d8cdb78070b4c55a"},
};

static bool is_block(const uint8_t *block, const char *hex) {
    uint8_t expected[AES128_BLOCK_SIZE];
    return memcmp(block, expected, from_hex(expected, hex)) == 0;
}

/* Alone, and at the edges of a batch among random blocks. */
START_TEST(published_vectors) {
    static const size_t counts[] = {1, 2, 33, 256, 257};
    aes128 aes;
    uint8_t key[AES128_KEY_SIZE];
    from_hex(key, vectors[_i].key);
    EXPECT_OK(aes128_open(&aes, key));
    EXPECT(is_block(aes.round_keys[AES128_ROUNDS], vectors[_i].last_round_key), "wrong round key");

    random_seed(197);
    for (size_t i = 0; i < COUNT(counts); i++) {
        const size_t size = counts[i] * AES128_BLOCK_SIZE;
        const size_t last = size - AES128_BLOCK_SIZE;
        uint8_t *plain = buffer_before_guard(size);
        uint8_t *text = buffer_before_guard(size);
        random_bytes(plain, size);
        from_hex(plain, vectors[_i].plain);
        from_hex(plain + last, vectors[_i].plain);
        aes128_encrypt(&aes, text, plain, counts[i]);
        EXPECT(is_block(text, vectors[_i].cipher) && is_block(text + last, vectors[_i].cipher),
               "wrong encryption of %zu blocks", counts[i]);
        aes128_decrypt(&aes, text, text, counts[i]);
        EXPECT(memcmp(text, plain, size) == 0, "wrong decryption of %zu blocks", counts[i]);
    }
    aes128_close(&aes);
    EXPECT(memcmp(aes.round_keys, (uint8_t[sizeof aes.round_keys]){0}, sizeof aes.round_keys) == 0,
           "the round keys were left behind");
}
END_TEST

void add_aes_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "aes"), published_vectors, 0, (int)COUNT(vectors));
}
