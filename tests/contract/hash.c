/* GHASH and POLYVAL, against their standards' vectors and definitions. */
#include <stdlib.h>

#include "contract/contract.h"
#include "reference/hashes.h"

static size_t from_hex(uint8_t *bytes, const char *hex) {
    const size_t size = strlen(hex) / 2;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return size;
}

#define GCM_CIPHERTEXT                                                                             \
    "42831ec2217774244b7221b784d0d49ce3aa212f2c02a4e035c17e2329aca12e"                             \
    "21d514b25466931c7d8f6a5aac84aa051ba30b396a0aac973d58e091"
#define RFC_KEY "25629347589242761d31f826ba4b757b"
#define RFC_BLOCKS "4f4f95668c83dfb6401762bb2d01a262d1a24ddd2721d006bbe45f20d3c9f362"

/* Test cases 2 to 4 of McGrew and Viega's GCM, and appendix A of RFC 8452. */
static const struct {
    gf2n_hash_kind kind;
    const char *key, *inputs[3], *result;
} vectors[] = {
    {GF2N_HASH_GHASH,
     "66e94bd4ef8a2c3b884cfa59ca342b2e",
     {"", "0388dace60b6a392f328c2b971b2fe78", "00000000000000000000000000000080"},
     "f38cbb1ad69223dcc3457ae5b6b0f885"},
    {GF2N_HASH_GHASH,
     "b83b533708bf535d0aa6e52980d53b78",
     {"", (GCM_CIPHERTEXT "473f5985"), "00000000000000000000000000000200"},
     "7f1b32b81b820d02614f8895ac1d4eac"},
    {GF2N_HASH_GHASH,
     "b83b533708bf535d0aa6e52980d53b78",
     {"feedfacedeadbeeffeedfacedeadbeefabaddad2", GCM_CIPHERTEXT,
      "00000000000000a000000000000001e0"},
     "698e57f70e6ecc7fd9463b7260a9ae5f"},
    {GF2N_HASH_GHASH, RFC_KEY, {RFC_BLOCKS, "", ""}, "bd9b3997046731fb96251b91f9c99d7a"},
    {GF2N_HASH_POLYVAL, RFC_KEY, {RFC_BLOCKS, "", ""}, "f7a3b47b846119fae5b7866cf5e5b77e"},
};

START_TEST(the_standards_vectors) {
    uint8_t bytes[64];
    uint8_t acc[16] = {0};
    gf2n_hash hash;
    from_hex(bytes, vectors[_i].key);
    EXPECT_OK(gf2n_hash_init(&hash, vectors[_i].kind, bytes));
    for (size_t i = 0; i < COUNT(vectors[_i].inputs); i++)
        gf2n_hash_update(&hash, acc, bytes, from_hex(bytes, vectors[_i].inputs[i]));
    from_hex(bytes, vectors[_i].result);
    EXPECT(memcmp(acc, bytes, 16) == 0, "vector %d", _i);
}
END_TEST

/* Every length of the last block and vector, and every count of blocks to past two runs. The
 * buffers end at guard pages, and the keys include 0 and all ones. */
START_TEST(every_length) {
    enum { LONGEST = 1200 };
    const gf2n_hash_kind kind = (gf2n_hash_kind)_i;
    gf2n_hash *hash = (gf2n_hash *)(void *)buffer_before_guard(sizeof *hash);
    uint8_t *data = buffer_before_guard(LONGEST);
    uint8_t *key = buffer_before_guard(16);
    uint8_t *acc = buffer_before_guard(16);
    random_seed((uint64_t)_i);
    random_bytes(data, LONGEST);
    for (size_t size = 0; size <= LONGEST;
         size += size < 140 || (size >= 490 && size < 530) ? 1 : 7) {
        uint8_t expected[16];
        random_bytes(key, 16);
        if (size % 50 < 2)
            memset(key, size % 2 ? 0xFF : 0, 16);
        random_bytes(acc, 16);
        reference_hash(kind, memcpy(expected, acc, 16), key, data + LONGEST - size, size);
        EXPECT_OK(gf2n_hash_init(hash, kind, key));
        gf2n_hash_update(hash, acc, data + LONGEST - size, size);
        EXPECT(memcmp(acc, expected, 16) == 0, "kind %d is wrong for %zu bytes", _i, size);
    }
}
END_TEST

START_TEST(a_copy_serves_and_acc_may_lie_in_the_data) {
    const gf2n_hash_kind kind = (gf2n_hash_kind)_i;
    uint8_t data[1100];
    uint8_t expected[16];
    gf2n_hash hash;
    random_seed(2);
    random_bytes(data, sizeof data);
    reference_hash(kind, memcpy(expected, data + 600, 16), data, data, sizeof data);
    EXPECT_OK(gf2n_hash_init(&hash, kind, data));
    const gf2n_hash copy = hash;
    gf2n_hash_wipe(&hash);
    gf2n_hash_update(&copy, data + 600, data, sizeof data);
    gf2n_hash_update(&copy, data + 600, NULL, 0);
    EXPECT(memcmp(data + 600, expected, 16) == 0, "kind %d", _i);
    EXPECT(memcmp(&hash, &(gf2n_hash){{0}}, sizeof hash) == 0, "something outlasts the wipe");
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    const uint8_t key[16] = {1};
    gf2n_hash hash = {{7}};
    EXPECT_STATUS(gf2n_hash_init(NULL, GF2N_HASH_GHASH, key), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_hash_init(&hash, GF2N_HASH_GHASH, NULL), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_hash_init(&hash, (gf2n_hash_kind)(_i ? 2 : -1), key), GF2N_ERR_ARGUMENT);
    EXPECT(hash.opaque[0] == 7, "a refusal wrote something");
    gf2n_hash_wipe(NULL);
}
END_TEST

void add_hash_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, the_standards_vectors, 0, COUNT(vectors));
    tcase_add_loop_test(tcase, every_length, 0, 2);
    tcase_add_loop_test(tcase, a_copy_serves_and_acc_may_lie_in_the_data, 0, 2);
    tcase_add_loop_test(tcase, bad_arguments_are_refused, 0, 2);
}
