/* Values that come from outside the project, and that must never change. */
#include "contract/contract.h"

static const char *const default_moduli[] = {
    "x^8+x^4+x^3+x^2+1",    "x^16+x^12+x^3+x+1",  "x^32+x^22+x^2+x+1",   "x^48+x^5+x^3+x^2+1",
    "x^64+x^4+x^3+x+1",     "x^80+x^9+x^4+x^2+1", "x^96+x^10+x^9+x^6+1", "x^112+x^5+x^4+x^3+1",
    "x^127+x^63+1",         "x^128+x^7+x^2+x+1",  "x^163+x^7+x^6+x^3+1", "x^192+x^7+x^2+x+1",
    "x^193+x^15+1",         "x^233+x^74+1",       "x^239+x^158+1",       "x^256+x^10+x^5+x^2+1",
    "x^283+x^12+x^7+x^5+1", "x^409+x^87+1",       "x^571+x^10+x^5+x^2+1"};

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

/* The towers of Table II in Luo, Bowers, Oprea and Xu, each with the product of these two
 * operands, cut to the degree. */
static const char tower_a[] = "0123456789abcdeffedcba9876543211";
static const char tower_b[] = "deadbeefcafef00d0f1e2d3c4b5a6978";

static const struct {
    const char *modulus, *product;
} towers[] = {
    {"x^4+x^2+6x+1 over 8", "b1c17f59"},
    {"x^2+x+8192 over 16", "aba9bf6e"},
    {"x^6+x^2+x+32 over 8", "22499b4f6d03"},
    {"x^3+x+1 over 16", "e75fb80aa648"},
    {"x^8+x^3+x+9 over 8", "fdc03042ff9c0d14"},
    {"x^4+x^2+2x+1 over 16", "7ff3e75f14dcf3c0"},
    {"x^10+x^3+x+32 over 8", "75218581caacb49f5f43"},
    {"x^5+x^2+1 over 16", "d401b552f9f1250bb440"},
    {"x^12+x^3+x+2 over 8", "d18676fdad1b60361ed96482"},
    {"x^6+x^3+8192 over 16", "aca7ecf2792aa07e861a8ee6"},
    {"x^14+x^3+x+33 over 8", "9c6db91068e9e9afc8360289e38b"},
    {"x^7+x+1 over 16", "34aa3d594a9956efc246211c083e"},
    {"x^16+x^3+x+6 over 8", "266ef0e97b6488da3ee01bdd308e9e9e"},
    {"x^8+x^3+x+8 over 16", "06342c59b7ad002e438a522edc494fd2"},
};

static void expect_tower_product(int index, unsigned degree, gf2n_basis basis,
                                 gf2n_backend backend) {
    gf2n_field *f = NULL;
    element a;
    element b;
    char text[33];
    EXPECT_OK(gf2n_field_new(&f, degree, basis, backend));
    EXPECT(strcmp(gf2n_field_modulus(f), towers[index].modulus) == 0, "%s", gf2n_field_modulus(f));
    EXPECT_OK(gf2n_parse(f, a, tower_a + 32 - degree / 4));
    EXPECT_OK(gf2n_parse(f, b, tower_b + 32 - degree / 4));
    gf2n_mul(f, a, a, b, 1);
    EXPECT_OK(gf2n_format(f, text, sizeof text, a));
    EXPECT(strcmp(text, towers[index].product) == 0, "%s: %s", towers[index].modulus, text);
    gf2n_field_free(f);
}

START_TEST(a_known_product_in_a_tower) {
    reference ref;
    reference_open(&ref, towers[_i].modulus);
    if (ref.base_bits == 8) {
        expect_tower_product(_i, ref.degree, GF2N_BASIS_TOWER8, GF2N_BACKEND_GF8_FULL);
        expect_tower_product(_i, ref.degree, GF2N_BASIS_TOWER8, GF2N_BACKEND_GF8_LOG);
    } else {
        expect_tower_product(_i, ref.degree, GF2N_BASIS_TOWER16, GF2N_BACKEND_GF16_LOG);
    }
}
END_TEST

static bool is_listed(const char *modulus) {
    for (const listed_tower *tower = listed_towers; tower->degree != 0; tower++)
        if (strcmp(tower->modulus, modulus) == 0)
            return true;
    return false;
}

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
    for (int i = 0; i < (int)COUNT(towers); i++)
        if (GF2N_FULL_MANIFEST || is_listed(towers[i].modulus))
            tcase_add_loop_test(tcase, a_known_product_in_a_tower, i, i + 1);
}
