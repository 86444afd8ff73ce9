/* The curve fields, the decompression example and the manual's recipes, against OpenSSL. */
#include <openssl/bn.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/obj_mac.h>

#include "decompress/sect233r1.h"
#include "reference/typed_fields.h"
#include "support/test.h"

#include "recipes.h"

static const int curves[] = {NID_sect163k1, NID_sect193r1, NID_sect233k1, NID_sect239k1,
                             NID_sect283k1, NID_sect409k1, NID_sect571k1};

static const typed_field *default_typed_field(unsigned degree) {
    for (int i = 0; i < typed_field_count; i++)
        if (typed_fields[i].degree == degree && strchr(typed_fields[i].id, '_') == NULL)
            return &typed_fields[i];
    return NULL;
}

static BIGNUM *to_bignum(BN_CTX *pool, const typed_field *t, const typed_value *a) {
    element packed;
    t->store(packed, a);
    return BN_lebin2bn(packed, (int)(t->degree + 7) / 8, BN_CTX_get(pool));
}

/* OpenSSL takes the modulus from the curve, so this also shows that the fields are the standard's.
 */
static void check_curve_field(const typed_field *t, const BIGNUM *modulus, BN_CTX *pool) {
    element bytes[2];
    typed_value x;
    typed_value y;
    typed_value r;
    random_bytes(bytes, sizeof bytes);
    t->load(&x, bytes[0]);
    t->load(&y, bytes[1]);
    const BIGNUM *a = to_bignum(pool, t, &x);
    const BIGNUM *b = to_bignum(pool, t, &y);
    BIGNUM *expected = BN_CTX_get(pool);

    t->mul(&r, &x, &y);
    BN_GF2m_mod_mul(expected, a, b, modulus, pool);
    EXPECT(BN_cmp(to_bignum(pool, t, &r), expected) == 0, "gf2n%s_mul", t->id);
    t->div_vartime(&r, &x, &y);
    BN_GF2m_mod_div(expected, a, b, modulus, pool);
    EXPECT(BN_cmp(to_bignum(pool, t, &r), expected) == 0, "gf2n%s_div_vartime", t->id);
    t->sqrt(&r, &x);
    BN_GF2m_mod_sqrt(expected, a, modulus, pool);
    EXPECT(BN_cmp(to_bignum(pool, t, &r), expected) == 0, "gf2n%s_sqrt", t->id);

    const bool solved = BN_GF2m_mod_solve_quad(expected, a, modulus, pool) == 1;
    BN_clear_bit(expected, 0);
    EXPECT(solved == (t->trace(&x) == 0) && solved == (t->solve_quadratic(&r, &x) == GF2N_OK) &&
               (!solved || BN_cmp(to_bignum(pool, t, &r), expected) == 0),
           "gf2n%s_solve_quadratic", t->id);
}

START_TEST(a_curves_field_agrees) {
    EC_GROUP *curve = EC_GROUP_new_by_curve_name(curves[_i]);
    BN_CTX *pool = BN_CTX_new();
    const typed_field *t = default_typed_field((unsigned)EC_GROUP_get_degree(curve));
    EXPECT(t != NULL || !GF2N_FULL_MANIFEST, "degree %d is not built in",
           EC_GROUP_get_degree(curve));
    random_seed((uint64_t)_i);
    for (int trial = 0; t != NULL && trial < 100; trial++) {
        BN_CTX_start(pool);
        check_curve_field(t, EC_GROUP_get0_field(curve), pool);
        BN_CTX_end(pool);
    }
    BN_CTX_free(pool);
    EC_GROUP_free(curve);
}
END_TEST

/* Half of all x have no point. Some trials have a spare bit set, a wrong first byte, or x = 0. */
START_TEST(decompression_agrees) {
    EC_GROUP *curve = EC_GROUP_new_by_curve_name(NID_sect233r1);
    EC_POINT *point = EC_POINT_new(curve);
    int points = 0;
    random_seed(233);
    for (int trial = 0; trial < 600; trial++) {
        uint8_t compressed[COMPRESSED_SIZE] = {(uint8_t)(2 + trial % 2)};
        uint8_t ours[UNCOMPRESSED_SIZE];
        uint8_t theirs[UNCOMPRESSED_SIZE];
        if (trial > 1) {
            random_bytes(compressed, sizeof compressed);
            compressed[0] = (uint8_t)(trial % 13 == 0 ? compressed[0] % 8 : 2 + trial % 2);
            compressed[1] &= trial % 11 == 0 ? 3 : 1;
        }
        const bool is_point =
            EC_POINT_oct2point(curve, point, compressed, sizeof compressed, NULL) == 1;
        EXPECT(sect233r1_decompress(ours, compressed) == is_point, "trial %d", trial);
        if (!is_point)
            continue;
        EC_POINT_point2oct(curve, point, POINT_CONVERSION_UNCOMPRESSED, theirs, sizeof theirs,
                           NULL);
        EXPECT(memcmp(ours, theirs, sizeof ours) == 0, "trial %d: another point", trial);
        points++;
    }
    EXPECT(points > 200 && points < 400, "%d of the trials were points", points);
    EC_POINT_free(point);
    EC_GROUP_free(curve);
}
END_TEST

START_TEST(blinding_leaves_the_inverse_unchanged) {
    reference ref;
    reference_open(&ref, "x^233+x^74+1");
    random_seed(1);
    for (int trial = 0; trial < 50; trial++) {
        element a;
        element inverse;
        element random = {0};
        gf2n233_t x;
        random_elements(&ref, a, 1);
        if (trial > 0)
            random_bytes(random, ref.size);
        gf2n233_load(&x, a);
        invert_blinded(&x, &x, random);
        gf2n233_store(inverse, &x);
        EXPECT(reference_is_inverse(&ref, inverse, a), "trial %d", trial);
    }
}
END_TEST

static void encrypt_block(uint8_t *block, const uint8_t *key) {
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    int length = 0;
    EVP_EncryptInit_ex(cipher, EVP_aes_128_ecb(), NULL, key, NULL);
    EVP_EncryptUpdate(cipher, block, &length, block, 16);
    EVP_CIPHER_CTX_free(cipher);
}

START_TEST(ghash_gives_gcms_tag) {
    static const int sizes[][2] = {{0, 0}, {0, 16}, {20, 60}, {4096, 1}, {4097, 10000}};
    const int associated_size = sizes[_i][0];
    const int text_size = sizes[_i][1];
    uint8_t key[16];
    uint8_t counter[16] = {[15] = 1};
    uint8_t data[15000];
    uint8_t *text = data + associated_size;
    random_seed((uint64_t)_i);
    random_bytes(key, sizeof key);
    random_bytes(counter, 12);
    random_bytes(data, sizeof data);

    uint8_t tag[16];
    int length = 0;
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    EVP_EncryptInit_ex(cipher, EVP_aes_128_gcm(), NULL, key, counter);
    EVP_EncryptUpdate(cipher, NULL, &length, data, associated_size);
    EVP_EncryptUpdate(cipher, text, &length, text, text_size);
    EVP_EncryptFinal_ex(cipher, tag, &length);
    EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, sizeof tag, tag);
    EVP_CIPHER_CTX_free(cipher);

    uint8_t hash_key[16] = {0};
    uint8_t ours[16];
    gf2n_hash ghash;
    encrypt_block(hash_key, key);
    encrypt_block(counter, key);
    EXPECT_OK(gf2n_hash_init(&ghash, GF2N_HASH_GHASH, hash_key));
    gcm_tag(ours, &ghash, counter, data, (size_t)associated_size, text, (size_t)text_size);
    EXPECT(memcmp(ours, tag, sizeof tag) == 0, "another tag");
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "openssl");
    tcase_add_loop_test(tcase, a_curves_field_agrees, 0, COUNT(curves));
    tcase_add_test(tcase, decompression_agrees);
    tcase_add_test(tcase, blinding_leaves_the_inverse_unchanged);
    tcase_add_loop_test(tcase, ghash_gives_gcms_tag, 0, 5);
}
