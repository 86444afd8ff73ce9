/* The fields that standards fix, against their published values. */
#include "runtime/runtime.h"

static const gf2n_backend backends[] = {GF2N_BACKEND_AUTO, GF2N_BACKEND_PORTABLE, GF2N_BACKEND_COMB,
                                        GF2N_BACKEND_MONTGOMERY};

/* RFC 8452, Appendix A. Each product there carries a factor x^-128, which moves into the key. */
START_TEST(polyval) {
    static const char key[] = "\x25\x62\x93\x47\x58\x92\x42\x76\x1d\x31\xf8\x26\xba\x4b\x75\x7b";
    static const char blocks[] = "\x4f\x4f\x95\x66\x8c\x83\xdf\xb6\x40\x17\x62\xbb\x2d\x01\xa2\x62"
                                 "\xd1\xa2\x4d\xdd\x27\x21\xd0\x06\xbb\xe4\x5f\x20\xd3\xc9\xf3\x62";
    static const char tag[] = "\xf7\xa3\xb4\x7b\x84\x61\x19\xfa\xe5\xb7\x86\x6c\xf5\xe5\xb7\x7e";
    gf2n_field *f = open_modulus("x^128 + x^127 + x^126 + x^121 + 1", backends[_i]);
    const uint8_t exponent = 128;
    uint8_t factor[16] = {2};
    uint8_t sum[16] = {0};
    gf2n_pow(f, factor, factor, &exponent, 1);
    EXPECT_OK(gf2n_div(f, factor, key, factor, 1));
    gf2n_horner(f, sum, factor, blocks, 2);
    EXPECT(memcmp(sum, tag, 16) == 0, "%s", gf2n_field_code_path(f));
    gf2n_field_free(f);
}
END_TEST

/* FAEST's two larger fields are their degrees' defaults, built in or not. */
START_TEST(faest) {
    static const char *const moduli[] = {"x^192+x^7+x^2+x+1", "x^256+x^10+x^5+x^2+1"};
    static const uint8_t tails[][32] = {{0x87}, {0x25, 0x04}};
    for (unsigned i = 0; i < COUNT(moduli); i++) {
        gf2n_field *f = open_degree(192 + 64 * i, GF2N_BASIS_POLYNOMIAL, backends[_i]);
        uint8_t a[32] = {0};
        a[12 + 4 * i] = 1; /* x^(n/2) */
        gf2n_mul(f, a, a, a, 1);
        EXPECT(strcmp(gf2n_field_modulus(f), moduli[i]) == 0 && memcmp(a, tails[i], 32) == 0, "%s",
               moduli[i]);
        gf2n_field_free(f);
    }
}
END_TEST

/* FIPS 197, section 4.2. */
START_TEST(aes) {
    gf2n_field *f = open_modulus("0x11B", backends[_i]);
    const uint8_t a = 0x57;
    const uint8_t b[] = {0x83, 0x13, 0x02, 0x04, 0x08, 0x10};
    uint8_t r[sizeof b];
    gf2n_scale(f, r, &a, b, sizeof b);
    EXPECT(memcmp(r, "\xc1\xfe\xae\x47\x8e\x07", sizeof r) == 0, "%s", gf2n_field_code_path(f));
    gf2n_field_free(f);
}
END_TEST

START_TEST(every_product_carries_over_from_aes_to_the_default_field) {
    gf2n_field *from = open_modulus("0x11B", GF2N_BACKEND_AUTO);
    gf2n_field *to = open_modulus("0x11D", GF2N_BACKEND_AUTO);
    const reference from_ref = reference_for(from);
    const reference to_ref = reference_for(to);
    gf2n_iso *iso = NULL;
    uint8_t image[256];
    for (size_t i = 0; i < 256; i++)
        image[i] = (uint8_t)i;
    EXPECT_OK(gf2n_iso_new(&iso, from, to));
    gf2n_iso_apply(iso, image, image, 256);

    /* 3 is the least root of 0x11D in AES's field. */
    EXPECT(image[3] == 2, "3 goes to %d", image[3]);
    for (unsigned pair = 0; pair < 1 << 16; pair++) {
        const uint8_t a = (uint8_t)pair;
        const uint8_t b = (uint8_t)(pair >> 8);
        uint8_t product = 0;
        reference_mul(&from_ref, &product, &a, &b);
        EXPECT(reference_is_product(&to_ref, &image[product], &image[a], &image[b]) &&
                   image[a ^ b] == (image[a] ^ image[b]),
               "%d and %d", a, b);
    }
    gf2n_iso_free(iso);
    gf2n_field_free(from);
    gf2n_field_free(to);
}
END_TEST

/* These hold whether or not the manifest has the field. */
static const char *const default_moduli[] = {
    "x^8+x^4+x^3+x^2+1",    "x^16+x^12+x^3+x+1", "x^32+x^22+x^2+x+1",   "x^127+x^63+1",
    "x^163+x^7+x^6+x^3+1",  "x^193+x^15+1",      "x^233+x^74+1",        "x^239+x^158+1",
    "x^283+x^12+x^7+x^5+1", "x^409+x^87+1",      "x^571+x^10+x^5+x^2+1"};

START_TEST(the_default_moduli_are_the_standard_ones) {
    reference ref;
    reference_open(&ref, default_moduli[_i]);
    gf2n_field *f = open_degree(ref.degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_MONTGOMERY);
    EXPECT(strcmp(gf2n_field_modulus(f), default_moduli[_i]) == 0, "%s", gf2n_field_modulus(f));
    gf2n_field_free(f);
}
END_TEST

void add_published_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, polyval, 0, COUNT(backends));
    tcase_add_loop_test(tcase, faest, 0, COUNT(backends));
    tcase_add_loop_test(tcase, aes, 0, COUNT(backends));
    tcase_add_test(tcase, every_product_carries_over_from_aes_to_the_default_field);
    tcase_add_loop_test(tcase, the_default_moduli_are_the_standard_ones, 0, COUNT(default_moduli));
}
