/* Values that come from outside the project, and that must never change. */
#include "contract/contract.h"

static const char *const default_moduli[] = {
    "x^8+x^4+x^3+x^2+1",   "x^16+x^12+x^3+x+1",   "x^32+x^22+x^2+x+1",
    "x^48+x^5+x^3+x^2+1",  "x^64+x^4+x^3+x+1",    "x^80+x^9+x^4+x^2+1",
    "x^96+x^10+x^9+x^6+1", "x^112+x^5+x^4+x^3+1", "x^128+x^7+x^2+x+1"};

START_TEST(the_default_modulus_is_fixed) {
    reference ref;
    reference_open(&ref, default_moduli[_i]);
    const gf2n_field *f = gf2n_field_get(ref.degree);
    EXPECT(f != NULL, "degree %u is not built in", ref.degree);
    EXPECT(strcmp(gf2n_field_modulus(f), default_moduli[_i]) == 0, "%s", gf2n_field_modulus(f));
}
END_TEST

/* As GF-Complete computes them. */
static const struct {
    unsigned degree;
    const char *a, *b, *product;
} products[] = {
    {8, "01", "de", "de"},
    {16, "0123", "dead", "9c4f"},
    {32, "01234567", "deadbeef", "56ab95a2"},
    {64, "0123456789abcdef", "deadbeefcafebabe", "fbb6712092fd6a8c"},
    {128, "0123456789abcdeffedcba9876543210", "deadbeefcafebabe0f1e2d3c4b5a6978",
     "ff9c0c92b856914818487d50e3dd5666"},
};

START_TEST(a_known_product) {
    const gf2n_field *f = gf2n_field_get(products[_i].degree);
    element a;
    element b;
    char text[33];
    EXPECT_OK(gf2n_parse(f, a, products[_i].a));
    EXPECT_OK(gf2n_parse(f, b, products[_i].b));
    gf2n_mul(f, a, a, b, 1);
    EXPECT_OK(gf2n_format(f, text, sizeof text, a));
    EXPECT(strcmp(text, products[_i].product) == 0, "%s", text);
}
END_TEST

void add_known_answer_tests(TCase *tcase) {
    reference ref;
    for (int i = 0; i < (int)COUNT(default_moduli); i++) {
        reference_open(&ref, default_moduli[i]);
        if (GF2N_FULL_MANIFEST || gf2n_field_get(ref.degree) != NULL)
            tcase_add_loop_test(tcase, the_default_modulus_is_fixed, i, i + 1);
    }
    for (int i = 0; i < (int)COUNT(products); i++)
        if (gf2n_field_get(products[i].degree) != NULL)
            tcase_add_loop_test(tcase, a_known_product, i, i + 1);
}
