/* The input is read as the text of a polynomial, and then as a recipe for spelling one. */
#include <stdio.h>

#include "fuzz.h"
#include "reference/subjects.h"
#include "text/polynomial_text.h"

enum { TEXT_SIZE = 16 * (GF2N_TEXT_MAX_EXPONENT + 1), LARGEST_OPENED = 300 };

static void print(char *text, const gf2n_polynomial_text *p) {
    const char *plus = "";
    for (int i = p->degree; i >= 0; i--) {
        if (p->coefficients[i] == 0)
            continue;
        text += sprintf(text, "%s", plus);
        if (p->coefficients[i] > 1 || i == 0)
            text += sprintf(text, "%u", p->coefficients[i]);
        if (i > 0)
            text += i > 1 ? sprintf(text, "x^%d", i) : sprintf(text, "x");
        plus = "+";
    }
}

static void check_reads_as(const char *text, unsigned bits, const gf2n_polynomial_text *expected) {
    gf2n_polynomial_text p;
    CHECK(gf2n_read_polynomial(&p, text, bits) == GF2N_OK && p.degree == expected->degree);
    CHECK(memcmp(p.coefficients, expected->coefficients, sizeof p.coefficients) == 0);
}

/* Berlekamp: the modulus has no repeated factor, and only 0 and 1 are their own squares. */
static bool is_irreducible(const char *modulus) {
    static element rows[LARGEST_OPENED]; /* by their lowest bit */
    reference ref;
    reference_open(&ref, modulus);
    const element x = {2};
    element power = {2};
    for (unsigned i = 0; i < ref.degree; i++)
        reference_mul(&ref, power, power, power);
    if (memcmp(power, x, ref.size) != 0)
        return false;

    memset(rows, 0, sizeof rows);
    for (unsigned i = 1; i < ref.degree; i++) {
        element row = {0};
        row[i / 8] = (uint8_t)(1 << i % 8);
        reference_mul(&ref, power, row, row);
        reference_add(&ref, row, row, power);
        unsigned bit = 0;
        for (; bit < ref.degree; bit++) {
            if ((row[bit / 8] >> bit % 8 & 1) == 0)
                continue;
            if (is_all(0, rows[bit], ref.size))
                break;
            reference_add(&ref, row, row, rows[bit]);
        }
        if (bit == ref.degree)
            return false;
        memcpy(rows[bit], row, ref.size);
    }
    return true;
}

static void check_field(const char *text, gf2n_status expected, const char *canonical) {
    gf2n_field *f = (gf2n_field *)&f;
    CHECK(gf2n_field_new_modulus(&f, text, GF2N_BACKEND_AUTO) == expected);
    CHECK(expected == GF2N_OK ? strcmp(gf2n_field_modulus(f), canonical) == 0 : f == NULL);
    gf2n_field_free(f);
}

static void check_text(const char *text, unsigned bits) {
    static char canonical[TEXT_SIZE];
    gf2n_polynomial_text p;
    gf2n_status status = gf2n_read_polynomial(&p, text, bits);
    if (status != GF2N_OK) {
        CHECK(status == GF2N_ERR_SYNTAX || status == GF2N_ERR_LIMIT);
        CHECK(p.fault != NULL && p.position <= strlen(text));
    } else if (p.degree > 0) { /* a constant alone would be a bare number */
        for (int i = 0; i <= p.degree; i++)
            CHECK(p.coefficients[i] >> bits == 0);
        print(canonical, &p);
        check_reads_as(canonical, bits, &p);
    }
    if (bits > 1 || (status == GF2N_OK && p.degree > LARGEST_OPENED))
        return;
    if (status == GF2N_OK && p.degree < 2)
        status = GF2N_ERR_ARGUMENT;
    if (status == GF2N_OK && !is_irreducible(canonical))
        status = GF2N_ERR_REDUCIBLE;
    check_field(text, status, canonical);
}

/* Each term takes an exponent, a coefficient and a spelling. */
static void check_spelling(input in) {
    static const char *const spellings[][2] = {{"x^", ""},       {"X^", " "},
                                               {" x ** ", "\t"}, {"x^{", "}"},
                                               {"x^( ", " )\n"}, {"x^00", "\xC2\xA0"}};
    static char text[64 * 32];
    const unsigned bits = (unsigned[]){1, 8, 16}[take_below(&in, 3)];
    gf2n_polynomial_text p = {.degree = -1};
    char *end = text;
    for (int terms = 0; terms == 0 || (terms < 64 && in.size > 0); terms++) {
        const int exponent = (int)take_below(&in, GF2N_TEXT_MAX_EXPONENT + 1);
        const size_t coefficient = 1 + take_below(&in, (1U << bits) - 1);
        const char *const *spelling = spellings[take_below(&in, COUNT(spellings))];
        const bool is_repeated = p.coefficients[exponent] != 0;
        end += sprintf(end, "%s", terms > 0 ? "+" : "");
        if (bits > 1)
            end += sprintf(end, "%zu%s", coefficient, terms % 2 ? "*" : "");
        end += sprintf(end, "%s%d%s", spelling[0], exponent, spelling[1]);
        if (is_repeated) {
            CHECK(gf2n_read_polynomial(&p, text, bits) == GF2N_ERR_SYNTAX);
            return;
        }
        p.coefficients[exponent] = (uint16_t)coefficient;
        p.degree = exponent > p.degree ? exponent : p.degree;
    }
    check_reads_as(text, bits, &p);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = take_text(&(input){data, size});
    check_text(text, 1);
    check_text(text, 8);
    check_text(text, 16);
    free(text);
    check_spelling((input){data, size});
    return 0;
}
