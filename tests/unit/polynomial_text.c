/* The reader of polynomials. */
#include "base/polynomial_text.h"
#include "unit/unit.h"

static gf2n_polynomial_text parsed;

/* From a copy that ends at a guard page. */
static gf2n_status parse(const char *text, unsigned coefficient_bits) {
    const uint8_t *copy = copy_of((const uint8_t *)text, strlen(text) + 1);
    return gf2n_read_polynomial(&parsed, (const char *)copy, coefficient_bits);
}

static const char *const aes_modulus[] = {
    "x^8+x^4+x^3+x+1",
    "1 + x + x^3 + x^4 + x^8",
    " X ^ 8+X^4\t+x^3+x^1+x^0\r\n",
    "x**8 + x**4 + x**3 + x + 1",
    "x^{8}+x^{4}+x^(3)+1*x+1",
    "x\xE2\x81\xB8\xC2\xA0+ x\xE2\x81\xB4 + x\xC2\xB3 + x + 1",
    "0x11B",
    "0X00011b ",
    "0x1_1B",
    "0x01 1b",
    "8,4,3,1,0",
    "0, 1, 3, 4, 8"};

START_TEST(every_form_reads_the_same) {
    EXPECT_OK(parse(aes_modulus[_i], 1));
    EXPECT(parsed.degree == 8, "degree %d", parsed.degree);
    for (int i = 0; i <= 8; i++)
        EXPECT(parsed.coefficients[i] == (0x11B >> i & 1), "'%s' at x^%d", aes_modulus[_i], i);
}
END_TEST

static const char *const unreadable[] = {
    "",      " ",         "283",   "1",       "x^8+x^8+1", "x+x^1",     "8,8,0",
    "x^8+",  "+x",        "x^",    "x^{8",    "x^-1",      "x^8 x",     "x^1 6+1",
    "2x+1",  "x^4+1 x^3", "x^2+0", "y^2+y+1", "0x",        "0x_1",      "0x11B_",
    "0x11G", "8,4,",      "8,,0",  "8 4 0",   "x^8,4",     "x\xE2\x81", "3*"};

START_TEST(unreadable_text_is_syntax) {
    EXPECT(parse(unreadable[_i], 1) == GF2N_ERR_SYNTAX, "'%s'", unreadable[_i]);
    EXPECT(parsed.fault != NULL && parsed.position <= strlen(unreadable[_i]), "no cause given");
}
END_TEST

START_TEST(limits_hold_exactly) {
    EXPECT_OK(parse("x^4096+1", 1));
    EXPECT_STATUS(parse("x^4097+1", 1), GF2N_ERR_LIMIT);
    EXPECT_STATUS(parse("x^99999999999+1", 1), GF2N_ERR_LIMIT);
    EXPECT_STATUS(parse("4294967304,0", 1), GF2N_ERR_LIMIT);

    char *text = (char *)buffer_before_guard(65538);
    memset(text, ' ', 65536);
    text[0] = 'x';
    EXPECT_OK(parse(text, 1));
    text[65536] = ' ';
    EXPECT_STATUS(parse(text, 1), GF2N_ERR_LIMIT);

    memset(text, '0', 1027);
    text[1] = 'x';
    text[2] = '1';
    text[1027] = '\0';
    EXPECT(parse(text, 1) == GF2N_OK && parsed.degree == 4096, "2^4096");
    text[2] = '2';
    EXPECT_STATUS(parse(text, 1), GF2N_ERR_LIMIT);
}
END_TEST

START_TEST(coefficients_stay_in_the_base_field) {
    EXPECT_OK(parse("x^4 + 255*x^2 + 6x + 32", 8));
    EXPECT(parsed.coefficients[2] == 255 && parsed.coefficients[1] == 6 &&
               parsed.coefficients[0] == 32,
           "wrong coefficients");
    EXPECT_STATUS(parse("x^2+256", 8), GF2N_ERR_SYNTAX);
    EXPECT_OK(parse("x^2+65535", 16));
    EXPECT_STATUS(parse("x^2+65536", 16), GF2N_ERR_SYNTAX);
}
END_TEST

void add_polynomial_text_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, every_form_reads_the_same, 0, COUNT(aes_modulus));
    tcase_add_loop_test(tcase, unreadable_text_is_syntax, 0, COUNT(unreadable));
    tcase_add_test(tcase, limits_hold_exactly);
    tcase_add_test(tcase, coefficients_stay_in_the_base_field);
}
