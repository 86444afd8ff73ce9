/* new_field.sh builds this against a library whose manifest it has extended. */
#include <gf2n/gf2n.h>

#include <stdio.h>
#include <string.h>

static int failures;

static void expect(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "wrong: %s\n", what);
        failures++;
    }
}

/* Frees the field. The elements are in hexadecimal. */
static void expect_product(gf2n_field *f, const char *a, const char *b, const char *product) {
    uint8_t x[16];
    uint8_t y[16];
    char text[33] = "";
    if (f != NULL && gf2n_parse(f, x, a) == GF2N_OK && gf2n_parse(f, y, b) == GF2N_OK) {
        gf2n_mul(f, x, x, y, 1);
        gf2n_format(f, text, sizeof text, x);
    }
    expect(strcmp(text, product) == 0, product);
    gf2n_field_free(f);
}

static void check_typed_functions(void) {
    /* With t = x^5 + x^2 + x + 1 for x^61, x^120 = x^59 t = x^3 t + t + x^60 + x^59. */
    const uint64_t x60 = UINT64_C(1) << 60;
    const uint64_t t = 0x27;
    expect(gf2n61_mul(x60, 2) == t, "x^60 * x");
    expect(gf2n61_mul(x60, x60) == (t << 3 ^ t ^ x60 ^ x60 >> 1), "x^60 * x^60");

    expect(gf2n8_aes_mul(0x57, 0x83) == 0xC1, "FIPS-197's product");
    expect(gf2n8_mul(0x80, 2) == 0x1D, "the default field of degree 8");

    /* POLYVAL's modulus is x^128 + x^127 + x^126 + x^121 + 1. */
    const gf2n128_polyval_t top = {{0, UINT64_C(1) << 63}};
    const gf2n128_polyval_t x = {{2, 0}};
    const gf2n128_polyval_t wrapped = gf2n128_polyval_mul(top, x);
    expect(wrapped.w[0] == 1 && wrapped.w[1] == UINT64_C(0xC2) << 56, "x^127 * x");
}

static void check_handles(void) {
    gf2n_field *f = NULL;
    expect(gf2n_field_get(61) != NULL, "a new default field is built in");
    expect(gf2n_field_get(128) == NULL, "a named field does not stand in for the default");

    gf2n_field_new_modulus(&f, "0x11B", GF2N_BACKEND_AUTO);
    expect_product(f, "57", "83", "c1");

    /* The example in section 7 of RFC 8452, which prints the bytes in the opposite order. */
    gf2n_field_new_modulus(&f, "128,127,126,121,0", GF2N_BACKEND_AUTO);
    expect_product(f, "2e2b34ca59fa4c883b2c8aefd44be966", "ff", "e90aaa71616dbc6ef29ddce975618537");

    /* 128 x^2 * 2x = 29 (x + 1), modulo x^3 + x + 1. */
    gf2n_field_new(&f, 24, GF2N_BASIS_TOWER8, GF2N_BACKEND_GF8_LOG);
    expect_product(f, "800000", "000200", "001d1d");
}

int main(void) {
    check_typed_functions();
    check_handles();
    return failures != 0;
}
