#include "base/polynomial_text.h"

#include <string.h>

#include "base/compiler.h"

/* Numbers saturate here, above every valid exponent and coefficient, so none can overflow. */
enum { HUGE_NUMBER = 1 << 20 };

typedef struct reader {
    gf2n_polynomial_text *out;
    const char *start, *next;
    gf2n_status status;
} reader;

static bool fail(reader *r, gf2n_status status, const char *where, const char *fault) {
    r->status = status;
    r->out->fault = fault;
    r->out->position = (size_t)(where - r->start);
    return false;
}

static bool take_adjacent(reader *r, const char *token) {
    const size_t length = strlen(token);
    if (strncmp(r->next, token, length) != 0)
        return false;
    r->next += length;
    return true;
}

/* Returns the index of the token taken, or -1. */
static int take_one_of(reader *r, const char *const *tokens, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (take_adjacent(r, tokens[i]))
            return (int)i;
    return -1;
}

static void skip_space(reader *r) {
    /* The last three come with text pasted from documents: no-break, thin and narrow spaces. */
    static const char *const spaces[] = {" ",        "\t",           "\r",          "\n",
                                         "\xC2\xA0", "\xE2\x80\x89", "\xE2\x80\xAF"};
    while (take_one_of(r, spaces, GF2N_COUNT(spaces)) >= 0) {
    }
}

static bool take(reader *r, const char *token) {
    skip_space(r);
    return take_adjacent(r, token);
}

static bool take_digits(reader *r, const char *const digits[10], uint32_t *number) {
    skip_space(r);
    const char *first = r->next;
    uint32_t value = 0;
    for (int digit; (digit = take_one_of(r, digits, 10)) >= 0;)
        value = GF2N_MIN(value * 10 + (uint32_t)digit, (uint32_t)HUGE_NUMBER);
    if (r->next == first)
        return false;
    *number = value;
    return true;
}

static bool take_decimal(reader *r, uint32_t *number) {
    static const char *const digits[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    return take_digits(r, digits, number);
}

static bool take_superscript(reader *r, uint32_t *number) {
    static const char *const digits[] = {
        "\xE2\x81\xB0", "\xC2\xB9",     "\xC2\xB2",     "\xC2\xB3",     "\xE2\x81\xB4",
        "\xE2\x81\xB5", "\xE2\x81\xB6", "\xE2\x81\xB7", "\xE2\x81\xB8", "\xE2\x81\xB9"};
    return take_digits(r, digits, number);
}

static bool add_term(reader *r, const char *where, uint32_t exponent, uint32_t coefficient) {
    if (exponent > GF2N_TEXT_MAX_EXPONENT)
        return fail(r, GF2N_ERR_LIMIT, where, "an exponent is above 4096");
    if (r->out->coefficients[exponent] != 0)
        return fail(r, GF2N_ERR_SYNTAX, where, "a term is repeated");
    r->out->coefficients[exponent] = (uint16_t)coefficient;
    r->out->degree = GF2N_MAX(r->out->degree, (int)exponent);
    return true;
}

/* What follows an x. */
static bool read_exponent(reader *r, uint32_t *exponent) {
    *exponent = 1;
    if (take_superscript(r, exponent) || !(take(r, "^") || take(r, "**")))
        return true;
    const char *closing = take(r, "{") ? "}" : take(r, "(") ? ")" : "";
    if (!take_decimal(r, exponent))
        return fail(r, GF2N_ERR_SYNTAX, r->next, "expected an exponent");
    return take(r, closing) || fail(r, GF2N_ERR_SYNTAX, r->next, "expected a closing bracket");
}

static bool read_term(reader *r, unsigned coefficient_bits) {
    skip_space(r);
    const char *where = r->next;
    uint32_t coefficient = 1;
    uint32_t exponent = 0;
    const bool has_coefficient = take_decimal(r, &coefficient);
    const bool needs_x = !has_coefficient || take(r, "*");
    /* Over GF(2) nobody writes a coefficient, so "1 x^3" has lost a plus sign. */
    if ((needs_x || coefficient_bits > 1) && (take(r, "x") || take(r, "X"))) {
        if (!read_exponent(r, &exponent))
            return false;
    } else if (needs_x) {
        return fail(r, GF2N_ERR_SYNTAX, r->next, "expected a term, such as x^4, x or 1");
    }
    if (coefficient == 0 || coefficient >> coefficient_bits != 0)
        return fail(r, GF2N_ERR_SYNTAX, where, "a coefficient is 0 or outside the base field");
    return add_term(r, where, exponent, coefficient);
}

static bool read_sum(reader *r, unsigned coefficient_bits) {
    do {
        if (!read_term(r, coefficient_bits))
            return false;
    } while (take(r, "+"));
    return true;
}

static bool read_exponent_list(reader *r) {
    do {
        skip_space(r);
        const char *where = r->next;
        uint32_t exponent = 0;
        if (!take_decimal(r, &exponent))
            return fail(r, GF2N_ERR_SYNTAX, where, "expected an exponent");
        if (!add_term(r, where, exponent, 1))
            return false;
    } while (take(r, ","));
    return true;
}

/* What follows 0x: digits, perhaps in groups. */
static bool read_hexadecimal(reader *r) {
    const char *first = r->next;
    uint32_t bits = 0;
    do {
        if (hex_digit_value(*r->next) < 0)
            return fail(r, GF2N_ERR_SYNTAX, r->next, "expected a hexadecimal digit");
        bits += 4;
        r->next++;
    } while (take(r, "_") || hex_digit_value(*r->next) >= 0);

    for (const char *p = first; p < r->next; p++) {
        const int digit = hex_digit_value(*p);
        for (int bit = 3; bit >= 0 && digit >= 0; bit--) {
            bits--;
            if ((digit >> bit & 1) && !add_term(r, p, bits, 1))
                return false;
        }
    }
    return true;
}

static bool read_any_form(reader *r, unsigned coefficient_bits) {
    if (coefficient_bits == 1 && (take(r, "0x") || take(r, "0X")))
        return read_hexadecimal(r);

    reader ahead = *r;
    uint32_t number = 0;
    if (take_decimal(&ahead, &number)) {
        if (coefficient_bits == 1 && take(&ahead, ","))
            return read_exponent_list(r);
        skip_space(&ahead);
        if (*ahead.next == '\0')
            return fail(r, GF2N_ERR_SYNTAX, r->next,
                        "a bare number is ambiguous; write x^8+x^4+x^3+x+1, 0x11B or 8,4,3,1,0");
    }
    return read_sum(r, coefficient_bits);
}

gf2n_status gf2n_read_polynomial(gf2n_polynomial_text *out, const char *text,
                                 unsigned coefficient_bits) {
    reader r = {.out = out, .start = text, .next = text, .status = GF2N_OK};
    memset(out, 0, sizeof *out);
    out->degree = -1;

    size_t length = 0;
    while (length <= GF2N_TEXT_MAX_LENGTH && text[length] != '\0')
        length++;
    if (length > GF2N_TEXT_MAX_LENGTH) {
        fail(&r, GF2N_ERR_LIMIT, text, "the text is longer than 64 KiB");
    } else if (read_any_form(&r, coefficient_bits)) {
        skip_space(&r);
        if (*r.next != '\0')
            fail(&r, GF2N_ERR_SYNTAX, r.next, "unexpected text");
    }
    return r.status;
}
