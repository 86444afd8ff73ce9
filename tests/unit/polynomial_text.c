/* The reader of polynomials. */
#include "text/polynomial_text.h"
#include "unit/unit.h"

static gf2n_polynomial_text parsed;

/* From a copy that ends at a guard page. */
static gf2n_status parse(const char *text, unsigned coefficient_bits) {
    const uint8_t *copy = copy_of((const uint8_t *)text, strlen(text) + 1);
    return gf2n_read_polynomial(&parsed, (const char *)copy, coefficient_bits);
}

static const char *const aes_modulus[] = {
    "x^8+x^4+x^3+x+1", "1 + x + x^3 + x^4 + x^8", " X ^ 8+X^4\t+x^3+x^1+x^0\r\n",
    "x**8 + x**4 + x**3 + x + 1", "x^{8}+x^{4}+x^(3)+1*x+1",
    "x\xE2\x81\xB8\xC2\xA0+ x\xE2\x81\xB4 + x\xC2\xB3 + x + 1", "0x11B", "0X00011b ", "0x1_1B",
    "0x01 1b", "8,4,3,1,0", "0, 1, 3, 4, 8",
    /* Standards and papers. */
    "z^8 + z^4 + z^3 + z + 1", "p(t) = t^8 + t^4 + t^3 + t + 1.",
    "P_8(X) := X^8 + X^4 + X^3 + X + 1,", "poly(x) = x^8+x^4+x^3+x+1;", "(x^8+x^4+x^3+x+1)",
    "x^8 - x^4 \xE2\x88\x92 x^3 \xE2\x80\x93 x \xE2\x8A\x95 1", "-1 - x - x^3 - x^4 - x^8",
    "x^8+x^4+x^3+x+1 = 0", "f(x) = x^8+x^4+x^3+x+1 = 0", "x^8 = x^4+x^3+x+1",
    "\xCE\xB1^8 = \xCE\xB1^4 + \xCE\xB1^3 + \xCE\xB1 + 1",
    "1x^8 + 0x^7 + 0*x^5 + 1\xC2\xB7x^4 + 1x^3 + 1x + 1", "0*x^9 + x^8+x^4+x^3+x+1",
    "x^8+x^4+x^3+x+1 (mod 2)", "x^8+x^4+x^3+x+1 over GF(2).",
    "GF(2^8) = GF(2)[x]/(x^8+x^4+x^3+x+1)", "F_2[x]/<x^8+x^4+x^3+x+1>",
    /* Copied from a PDF or a web page. */
    "m(x) = x8 + x4 + x3 + x + 1", "p(t) = t 8 + t 4 + t 3 + t + 1",
    "\xF0\x9D\x91\xA5^8 + \xF0\x9D\x91\xA5^4 + \xF0\x9D\x91\xA5^3 + \xF0\x9D\x91\xA5 + 1",
    "x<sup>8</sup> + x<sup>4</sup> + x<sup>3</sup> + x + 1", "\xEF\xBB\xBF\"x^8+x^4+x^3+x+1\"",
    /* TeX. */
    "$f(x) = x^{8} + x^{4} + x^3 + x + 1$.", "$$x^8\\,+\\,x^4 + 1 \\cdot x^3 \\oplus x + 1.$$",
    "\\(f(x) = x^8+x^4+x^3+x+1\\)",
    "\\[ f\\left(x\\right) &= {x}^{8}+{x}^{4}+{x}^{3}+x+1 \\pmod{2} \\]",
    "{\\displaystyle x^{8}+x^{4}+x^{3}+x+1}",
    "\\alpha^8 + \\alpha^4 + \\alpha^3 + \\alpha + 1 \\in \\mathbb{F}_2[x]",
    "$\\mathbb{F}_2[x]/\\langle x^8+x^4+x^3+x+1 \\rangle$", "f(x)~=~x^8~+~x^4~+~x^3~+~x~+~1",
    "[8,~4,~3,~1,~0]", "f~=~0x11B", "x^8+x^4+x^3+x+1 \\\\", "x^8+x^4+x^3+x+1, \\tag{1} \\\\ ",
    "\\[ x^8+x^4+x^3+x+1 \\quad \\tag*{A.{1}}\\label{eq:m}. \\]", "11Bh \\nonumber\\\\",
    "\\mathrm{x}^8+\\mathrm{x}^4+1\\mathit{x}^3+\\mathbf{ x }+1",
    "\\mathrm{GF}(2)[\\mathrm{x}]/(x^8+x^4+x^3+x+1)",
    /* With its ring, or a colon. */
    "x^8+x^4+x^3+x+1 \\in GF(2)[x]", "x^8+x^4+x^3+x+1 \xE2\x88\x88 F_2[x]",
    "x^8+x^4+x^3+x+1 \xE2\x88\x88 \xF0\x9D\x94\xBD\xE2\x82\x82[x]", "x^8+x^4+x^3+x+1 in Z2[x]",
    "x^8+x^4+x^3+x+1 \\in \\mathrm{GF(2)}[x]", "x^8+x^4+x^3+x+1 over \\mathbb{F}_{2}",
    "x^8+x^4+x^3+x+1:", "0x11B:", "256+16+8+2+1:",
    /* Said twice. */
    "x^8+x^4+x^3+x+1 (0x11B)", "x^8+x^4+x^3+x+1 = 0x11B", "m(x) = x^8+x^4+x^3+x+1 = 0b100011011.",
    "$x^8+x^4+x^3+x+1$ (\\texttt{0x11B})", "x^8+x^4+x^3+x+1 over GF(2) (11Bh)", "8,4,3,1,0 (0o433)",
    "0x11B (x^8+x^4+x^3+x+1)", "11Bh = 1+x+x^3+x^4+x^8", "x^8 = 0x^7+x^4+x^3+x+1",
    /* galois, SymPy, Sage, PARI, Magma, GAP, MATLAB, Octave and OpenSSL. */
    "Poly(x^8 + x^4 + x^3 + x + 1, GF(2))", "  irreducible_poly: x^8 + x^4 + x^3 + x + 1",
    "array([8, 4, 3, 1, 0])", "[8 4 3 1 0]", "Poly(x**8 + x**4 + x**3 + x + 1, x, modulus=2)",
    "Poly(x**8 + x**4 + x**3 + x + 1, x, domain='GF(2)')",
    ("Univariate Quotient Polynomial Ring in xbar over Finite Field of size 2 "
     "with modulus x^8 + x^4 + x^3 + x + 1"),
    "%1 = Mod(1, 2)*x^8 + Mod(1, 2)*x^4 + Mod(1, 2)*x^3 + Mod(1, 2)*x + Mod(1, 2)",
    "$.1^8 + $.1^4 + $.1^3 + $.1 + 1", "x_1^8+x_1^4+x_1^3+x_1+Z(2)^0",
    "Primitive polynomial(s) = \n\nD^8+D^4+D^3+D^1+1",
    "GF(2^8) array. Primitive polynomial = D^8+D^4+D^3+D+1 (283 decimal)",
    "Primitive Polynomial = D^8+D^4+D^3+D+1 (decimal 283)", "Polynomial:\n    00:01:\n    1b\n",
    "static int p[] = { 8, 4, 3, 1, 0, -1 };",
    /* Source code. */
    "[8, 4, 3, 1, 0]", "(8,4,3,1,0)", "8 4 3 1 0", "0b100011011", "0B1_0001_1011", "0o433", "11Bh",
    "9'h11B", "9'b1_0001_1011", "POLY = 0x11bULL;", "$\\left(0x11B\\right)$",
    "2^8 + 2^4 + 2^3 + 2 + 1", "1 + 2**1 + 2**3 + 2**4 + 2**8", "256 + 16 + 8 + 2 + 1",
    "(1 << 8) | (1U << 4) | (1<<3) + 2 + 1", "(1<<8 | 1<<4 | 1<<3 | 1<<1 | 1)"};

START_TEST(every_form_reads_the_same) {
    EXPECT_OK(parse(aes_modulus[_i], 1));
    EXPECT(parsed.degree == 8, "degree %d", parsed.degree);
    for (int i = 0; i <= 8; i++)
        EXPECT(parsed.coefficients[i] == (0x11B >> i & 1), "'%s' at x^%d", aes_modulus[_i], i);
}
END_TEST

/* Each text, and words of its cause. */
static const char *const unreadable[][2] = {
    {"", "expected a term"},
    {" ", "expected a term"},
    {"x^8+", "expected a term"},
    {"+x", "expected a term"},
    {"3*", "expected a term"},
    {"f(x) =", "expected a term"},
    {"Finite Field in a of size 2^8", "expected a term"},
    {"283", "decimal, hexadecimal or a degree"},
    {"1", "decimal, hexadecimal or a degree"},
    {"f = 187.", "decimal, hexadecimal or a degree"},
    {"[233]", "decimal, hexadecimal or a degree"},
    {"0435", "decimal, hexadecimal or a degree"},
    {"1 0001 1011", "decimal, hexadecimal or a degree"},
    {"11D", "needs 0x"},
    {"C9", "needs 0x"},
    {"01 1B", "needs 0x"},
    {"69 643", "groups of digits"},
    {"16 3,7,6,0", "lost a comma"},
    {"[1 1 0 1 1 0 0 0 1]", "list of coefficients"},
    {"GF([1, 0, 0, 0, 1, 1, 0, 1, 1], order=2)", "list of coefficients"},
    {"1,1,0", "list of coefficients"},
    {"x^8+x^8+1", "repeated"},
    {"x+x^1", "repeated"},
    {"8,8,0", "repeated"},
    {"2^3+8+1", "repeated"},
    {"x^", "expected an exponent"},
    {"x^{8", "closing bracket"},
    {"[8,4,3,1,0)", "closing bracket"},
    {"x^-1", "negative"},
    {"1+z\xE2\x81\xBB\xC2\xB9", "negative"},
    {"x^4+x^3+...+1", "written out"},
    {"x^2+y+1", "more than one variable"},
    {"z8^4+z8+1", "one letter"},
    {"x8 = x4+x3+x+1", "a name or a term"},
    {"f = x^2 = x+1", "more than one ="},
    {"x^8+x 4+1", "lost its ^"},
    {"x4+x 1", "lost its ^"},
    {"x^4+1 x^3", "lost its *"},
    {"2x+1", "outside the base field"},
    {"x^8+0x1B", "not hexadecimal"},
    {"x^2+x+1 mod 3", "other than GF(2)"},
    {"Poly(x^3 + x + 1, GF(2^8))", "other than GF(2)"},
    {"D^2+D+1 (11 decimal)", "does not confirm"},
    {"x^8+x^4+x^3+x+1 (0x11D)", "different polynomials"},
    {"x^8+x^4+x^3+x+1 = 0x11D", "different polynomials"},
    {"0x11D = x^8+x^4+x^3+x+1", "different polynomials"},
    {"x^8+x^4+x^3+x+1 (0x1B)", "constant lacks the leading term"},
    {"0x1B (x^8+x^4+x^3+x+1)", "constant lacks the leading term"},
    {"x^4+x^3+x+1 = 0x11B", "that the terms lack"},
    {"x^2+x+1 (0x7", "closing bracket"},
    {"(x^2+x+1)(0x7)", "multiplied out"},
    {"x^2+x+1 \\in GF(4)[x]", "other than GF(2)"},
    {"x^2+x+1 \\in \\mathbb{F}_{2^8}[x]", "other than GF(2)"},
    {"x^2+x+1 \xE2\x88\x88 F_256[x]", "other than GF(2)"},
    {"x^2+x+1 over F_2^8", "other than GF(2)"},
    {"~0x11B", "complement"},
    {"p = ~(0x11B)", "complement"},
    {"(1<<8) | ~1", "complement"},
    {"\\mathrm{x} = \\mathrm{x}^2+1", "a name or a term"},
    {"\\mathrm{x}^2+\\mathrm{y}+1", "more than one variable"},
    {"x^8+x^4 \\\\ +x^3+x+1", "unexpected text"},
    {"x^2+x+1 \\tag{1", "unexpected text"},
    {"01:1b:", "two hexadecimal digits"},
    {"(x+1)(x^2+x+1)", "multiplied out"},
    {"2^8", "field's size"},
    {"GF(2^8)", "field's size"},
    {"2^8 - 1", "difference"},
    {"2^8 + 27", "power of 2"},
    {"3^2 + 1", "power of 2"},
    {"1<<8 + 1", "needs brackets"},
    {"0x", "hexadecimal digit"},
    {"0x_1", "hexadecimal digit"},
    {"0x11B_", "hexadecimal digit"},
    {"0b102", "binary digit"},
    {"0o438", "octal digit"},
    {"01:1", "two hexadecimal digits"},
    {"0x11G", "unexpected text"},
    {"x^8 x", "unexpected text"},
    {"x^1 6+1", "unexpected text"},
    {"x^8+x^4...", "unexpected text"},
    {"8,4,3,1,-1", "unexpected text"},
    {"8,,0", "bare number"},
    {"x^8,4", "unexpected text"},
    {"x\xE2\x81", "unexpected text"}};

START_TEST(unreadable_text_is_refused_with_its_cause) {
    const char *text = unreadable[_i][0];
    EXPECT(parse(text, 1) == GF2N_ERR_SYNTAX, "'%s'", text);
    EXPECT(strstr(parsed.fault, unreadable[_i][1]) != NULL, "'%s': %s", text, parsed.fault);
    EXPECT(parsed.position <= strlen(text), "'%s' at %zu", text, parsed.position);
}
END_TEST

/* Every token is cut short in turn, next to the guard page. */
START_TEST(no_form_is_read_past_its_end) {
    const size_t size = strlen(aes_modulus[_i]) + 1;
    char *end = (char *)buffer_before_guard(size) + size - 1;
    *end = '\0';
    for (size_t length = 0; length < size; length++) {
        memcpy(end - length, aes_modulus[_i], length);
        const gf2n_status status = gf2n_read_polynomial(&parsed, end - length, 1);
        EXPECT(status == GF2N_OK || (parsed.fault != NULL && parsed.position <= length), "'%s'",
               end - length);
    }
}
END_TEST

START_TEST(a_palindrome_of_coefficients_has_one_meaning) {
    EXPECT_OK(parse("[1 0 0 1 0 0 1]", 1));
    EXPECT(parsed.degree == 6, "degree %d", parsed.degree);
    for (int i = 0; i <= 6; i++)
        EXPECT(parsed.coefficients[i] == (i % 3 == 0), "at x^%d", i);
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
    EXPECT_OK(parse("$q(y) = 32 + 6 \\cdot y - y^2$", 8));
    EXPECT(parsed.degree == 2 && parsed.coefficients[1] == 6 && parsed.coefficients[0] == 32,
           "wrong coefficients");
    EXPECT_STATUS(parse("[1, 0, 2, 6, 3]", 8), GF2N_ERR_SYNTAX);
    EXPECT_STATUS(parse("x^2+x+0x20", 8), GF2N_ERR_SYNTAX);
    EXPECT_STATUS(parse("Poly(x^2 + x + 8192, GF(2^16))", 16), GF2N_ERR_SYNTAX);
    EXPECT_STATUS(parse("x^2+x+1 (0x7)", 8), GF2N_ERR_SYNTAX);
    EXPECT_STATUS(parse("x^2+x+1 \\in GF(2)[x]", 8), GF2N_ERR_SYNTAX);
    EXPECT_STATUS(parse("x^2+256", 8), GF2N_ERR_SYNTAX);
    EXPECT_OK(parse("x^2+65535", 16));
    EXPECT_STATUS(parse("x^2+65536", 16), GF2N_ERR_SYNTAX);
}
END_TEST

void add_polynomial_text_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, every_form_reads_the_same, 0, COUNT(aes_modulus));
    tcase_add_loop_test(tcase, unreadable_text_is_refused_with_its_cause, 0, COUNT(unreadable));
    tcase_add_loop_test(tcase, no_form_is_read_past_its_end, 0, COUNT(aes_modulus));
    tcase_add_test(tcase, a_palindrome_of_coefficients_has_one_meaning);
    tcase_add_test(tcase, limits_hold_exactly);
    tcase_add_test(tcase, coefficients_stay_in_the_base_field);
}
