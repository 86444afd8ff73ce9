/* Reads what surrounds a polynomial: its name, brackets, base field and punctuation. */
#include "text/polynomial_text.h"

#include <string.h>

#include "text/polynomial_forms.h"

enum { MAX_NESTING = 8 };

typedef struct brackets {
    const char *closings[MAX_NESTING];
    size_t count;
} brackets;

static const char *take_opening(reader *r) {
    static const char *const pairs[][2] = {{"(", ")"},
                                           {"[", "]"},
                                           {"{", "}"},
                                           {"$", "$"},
                                           {"\\(", "\\)"},
                                           {"\\[", "\\]"},
                                           {"\\{", "\\}"},
                                           {"\\texttt{", "}"},
                                           {"\\mathtt{", "}"},
                                           {"\"", "\""},
                                           {"'", "'"},
                                           {"`", "`"},
                                           {"poly (", ")"},
                                           {"gf (", ")"},
                                           {"array (", ")"},
                                           {"<", ">"},
                                           {"\\langle", "\\rangle"},
                                           {"\xE2\x9F\xA8", "\xE2\x9F\xA9"}};
    /* These begin a term: (1 << 8), Magma's $.1 and TeX's {x}. GF(2) begins a ring. */
    reader shift = *r;
    reader braced = *r;
    uint32_t exponent = 0;
    if (gf2n_take_bracketed_shift(&shift, &exponent) || comes_next(*r, "$.1") ||
        comes_next(*r, "gf(2)") ||
        (take(&braced, "{") && take_letter(&braced) && take(&braced, "}")))
        return NULL;
    for (size_t i = 0; i < GF2N_COUNT(pairs); i++)
        if (take(r, pairs[i][0]))
            return pairs[i][1];
    return NULL;
}

static void take_openings(reader *r, brackets *open) {
    for (const char *closing; open->count < MAX_NESTING && (closing = take_opening(r)) != NULL;)
        open->closings[open->count++] = closing;
    skip_space(r);
}

/* A name is words before = or a colon, such as f(x), int p[] or MATLAB's "GF(2^8) array. Primitive
 * polynomial". It has no sign of arithmetic, so no part of a sum is dropped as one. */
static bool take_name(reader *r) {
    reader ahead = *r;
    if (!take_letter(&ahead) && !take_adjacent(&ahead, "\\") && !take_adjacent(&ahead, "%"))
        return false;
    for (;;) {
        skip_space(&ahead);
        const char c = *ahead.next;
        if (take_letter(&ahead) || take_adjacent(&ahead, "(2^"))
            continue;
        if (!is_digit(c) && (c == '\0' || strchr("_.()[]{}\\&", c) == NULL))
            break;
        ahead.next++;
    }
    const bool is_byte = ahead.next - r->next == 2 && hex_digit_value(r->next[0]) >= 0 &&
                         hex_digit_value(r->next[1]) >= 0;
    if (!take(&ahead, "=") && !take(&ahead, ":=") && (is_byte || !take(&ahead, ":")))
        return false;
    *r = ahead;
    return true;
}

/* The [x] of GF(2)[x]. */
static bool take_adjoined_variable(reader *r) {
    reader ahead = *r;
    if (!take(&ahead, "[") || !gf2n_take_variable(&ahead) || !take(&ahead, "]"))
        return false;
    *r = ahead;
    return true;
}

typedef enum { NO_FIELD, BINARY_FIELD, OTHER_FIELD } field_kind;

/* GF(2), F_2, \mathbb{Z}_{2} and the like. Only the binary field is taken. */
static field_kind take_field(reader *r) {
    static const char *const letters[] = {"gf", "f", "z", "\xF0\x9D\x94\xBD", "\xE2\x84\xA4"};
    static const char *const twos[] = {"( 2 )", "_ { 2 }", "_ 2", "2", "\xE2\x82\x82"};
    static const char *const other_starts[] = {"(", "_", "\xE2\x82"}; /* the last, a subscript */
    reader ahead = *r;
    const bool is_braced = take_typeface(&ahead);
    if (!take_any(&ahead, letters, GF2N_COUNT(letters)))
        return NO_FIELD;
    const bool is_closed = !is_braced || take(&ahead, "}");
    if (!take_any(&ahead, twos, GF2N_COUNT(twos)))
        return is_digit(*ahead.next) || take_any(&ahead, other_starts, GF2N_COUNT(other_starts))
                   ? OTHER_FIELD
                   : NO_FIELD;
    if (is_digit(*ahead.next) || comes_next(ahead, "\xE2\x82") || gf2n_exponent_comes_next(ahead))
        return OTHER_FIELD;
    if (!is_closed && !take(&ahead, "}"))
        return NO_FIELD;
    *r = ahead;
    return BINARY_FIELD;
}

/* GF(2)[x]/(f), as far as the bracket. */
static bool take_quotient(reader *r) {
    reader ahead = *r;
    if (take_field(&ahead) != BINARY_FIELD || !take_adjoined_variable(&ahead) || !take(&ahead, "/"))
        return false;
    *r = ahead;
    return true;
}

/* What Sage prints for GF(2)[x].quotient(f), as far as f. */
static bool take_sage_quotient(reader *r) {
    reader ahead = *r;
    if (!take(&ahead, "univariate quotient polynomial ring in"))
        return false;
    skip_space(&ahead);
    while (take_letter(&ahead)) {
    }
    if (!take(&ahead, "over finite field of size 2 with modulus") &&
        !take(&ahead, "over finite field of size 2 (using gf2x) with modulus"))
        return false;
    *r = ahead;
    return true;
}

/* SymPy names the variable after the sum. */
static void skip_named_variable(reader *r) {
    reader ahead = *r;
    if (!take(&ahead, ","))
        return;
    skip_space(&ahead);
    if (take_letter(&ahead) && comes_next(ahead, ","))
        *r = ahead;
}

/* As "over GF(2)" or "\in F_2[x]". */
static field_kind take_named_field(reader *r) {
    static const char *const links[] = {"over", "in", "\\in", "\xE2\x88\x88"};
    reader ahead = *r;
    if (comes_next(ahead, ", gf")) /* as galois prints it */
        take(&ahead, ",");
    else if (!take_any(&ahead, links, GF2N_COUNT(links)))
        return NO_FIELD;
    const field_kind kind = take_field(&ahead);
    if (kind == BINARY_FIELD)
        *r = ahead;
    return kind;
}

/* As "mod 2" or "modulus=2". */
static field_kind take_field_order(reader *r) {
    static const char *const remarks[][2] = {
        {", modulus =", ""},     {", order =", ""}, {", domain = 'gf(", ")'"},
        {", domain = gf(", ")"}, {"( mod", ")"},    {"mod", ""},
        {"\\pmod {", "}"},       {"\\pmod", ""},    {"\\bmod", ""}};
    for (size_t i = 0; i < GF2N_COUNT(remarks); i++) {
        reader ahead = *r;
        uint32_t order = 0;
        if (!take(&ahead, remarks[i][0]))
            continue;
        if (!take_decimal(&ahead, &order) || order != 2 || gf2n_exponent_comes_next(ahead))
            return OTHER_FIELD;
        if (!take(&ahead, remarks[i][1]))
            return NO_FIELD;
        *r = ahead;
        return BINARY_FIELD;
    }
    return NO_FIELD;
}

/* A remark that the coefficients are in GF(2). One that names a larger field leaves that field's
 * modulus open, and with it the meaning of the coefficients. */
static bool read_base_field(reader *r, unsigned coefficient_bits) {
    skip_named_variable(r);
    skip_space(r);
    const char *where = r->next;
    field_kind kind = take_named_field(r);
    if (kind == NO_FIELD)
        kind = take_field_order(r);
    if (kind == NO_FIELD)
        return true;
    if (kind == OTHER_FIELD)
        return refuse(r, where,
                      "it names a base field other than GF(2); a tower is a plain sum, with "
                      "'over 8' (modulo 0x11D) or 'over 16' (modulo 0x1100B)");
    take_adjoined_variable(r);
    return coefficient_bits == 1 || refuse(r, where, "a tower's base field is not GF(2)");
}

/* Reads the polynomial a second time, which must give the terms that `out` has. */
static bool read_again(reader *r, gf2n_polynomial_text *out, bool as_constant) {
    const char *where = r->next;
    const int degree = out->degree;
    uint8_t terms[GF2N_TEXT_MAX_EXPONENT / 8 + 1] = {0};
    for (int i = 0; i <= degree; i++) {
        terms[i / 8] |= (uint8_t)(out->coefficients[i] << i % 8);
        out->coefficients[i] = 0;
    }
    out->degree = -1;
    if (!(as_constant ? gf2n_read_numbers(r, out, 1) : gf2n_read_sum(r, out, 1, NULL)))
        return false;

    const int highest = GF2N_MAX(degree, out->degree);
    for (int i = 0; i < highest; i++)
        if (out->coefficients[i] != (terms[i / 8] >> i % 8 & 1))
            return refuse(r, where, "the constant and the terms are different polynomials");
    if (degree == out->degree)
        return true;
    return refuse(r, where,
                  as_constant == (out->degree < degree)
                      ? "the constant lacks the leading term that the terms have"
                      : "the constant has a leading term that the terms lack");
}

/* A constant after the terms, as in "x^4+x+1 (0x13)" or "x^4+x+1 = 0x13", or the reverse. */
static bool read_restatement(reader *r, gf2n_polynomial_text *out, bool follows_constant) {
    reader ahead = *r;
    brackets open = {.count = 0};
    const bool is_aside = take(&ahead, "=") || (*ahead.next == '(' && ahead.next[-1] != ')');
    take_openings(&ahead, &open);
    reader term = ahead;
    if (!is_aside || !(follows_constant ? take(&term, "1 +") || gf2n_take_variable(&term)
                                        : gf2n_constant_comes_next(ahead)))
        return true;
    *r = ahead;
    if (!read_again(r, out, !follows_constant))
        return false;
    while (open.count > 0)
        if (!take(r, open.closings[--open.count]))
            return refuse(r, r->next, "expected a closing bracket or quote");
    return true;
}

/* An equation's number or label, or the end of its line. */
static bool take_tex_ending(reader *r) {
    static const char *const plain[] = {"\\\\", "\\nonumber", "\\notag"};
    static const char *const braced[] = {"\\tag {", "\\tag * {", "\\label {"};
    reader ahead = *r;
    if (!take_any(&ahead, braced, GF2N_COUNT(braced)))
        return take_any(r, plain, GF2N_COUNT(plain));
    for (int depth = 1; depth > 0; ahead.next++) {
        if (*ahead.next == '\0')
            return false;
        depth += (*ahead.next == '{') - (*ahead.next == '}');
    }
    *r = ahead;
    return true;
}

/* Only one mark, since several dots stand for terms that were left out. */
static void skip_punctuation(reader *r) {
    static const char *const marks[] = {".", ",", ";", ":"};
    while (take_tex_ending(r)) {
    }
    take_any(r, marks, GF2N_COUNT(marks));
    while (take_tex_ending(r)) {
    }
}

static bool read_remarks(reader *r, gf2n_polynomial_text *out, unsigned coefficient_bits,
                         bool follows_constant) {
    if (coefficient_bits > 1)
        return read_base_field(r, coefficient_bits);
    return read_restatement(r, out, follows_constant) && read_base_field(r, 1) &&
           read_restatement(r, out, follows_constant);
}

static bool read_ending(reader *r, gf2n_polynomial_text *out, brackets *open,
                        unsigned coefficient_bits, bool follows_constant) {
    for (;;) {
        if (!read_remarks(r, out, coefficient_bits, follows_constant))
            return false;
        skip_punctuation(r);
        if (open->count == 0)
            break;
        if (!take(r, open->closings[--open->count]))
            return refuse(r, r->next, "expected a closing bracket or quote");
    }
    skip_space(r);
    if (*r->next == '(' || *r->next == '*')
        return refuse(r, r->next, "unexpected text; a product must be multiplied out");
    return *r->next == '\0' || refuse(r, r->next, "unexpected text");
}

/* Among numbers, ~ may be C's complement. Where the first one follows a value, the text is TeX. */
static bool has_no_complement(reader *r, const char *text) {
    const char *tilde = memchr(text, '~', (size_t)(r->next - text));
    if (tilde == NULL || (tilde > text && (is_letter(tilde[-1]) || is_digit(tilde[-1]) ||
                                           strchr(",)}", tilde[-1]) != NULL)))
        return true;
    reader operand = {.next = tilde};
    return (!take(&operand, "(") && !is_digit(*operand.next)) ||
           refuse(r, tilde, "~ before a number may be a space or a complement");
}

static bool read_whole(reader *r, gf2n_polynomial_text *out, unsigned coefficient_bits) {
    const char *text = r->next;
    brackets open = {.count = 0};
    skip_space(r);
    /* A name may begin like a bracket, as poly(x) does, or stand inside one. */
    const char *name = r->next;
    if (comes_next(*r, "\\(") || comes_next(*r, "\\[") || !take_name(r)) {
        take_openings(r, &open);
        name = r->next;
        if (!take_name(r))
            name = NULL;
    }
    if (coefficient_bits == 1 && !take_quotient(r))
        take_sage_quotient(r);
    take_openings(r, &open);
    const bool is_constant = gf2n_constant_comes_next(*r);
    const bool is_read = gf2n_numbers_come_next(*r) ? gf2n_read_numbers(r, out, coefficient_bits) &&
                                                          has_no_complement(r, text)
                                                    : gf2n_read_sum(r, out, coefficient_bits, name);
    return is_read && read_ending(r, out, &open, coefficient_bits, is_constant);
}

gf2n_status gf2n_read_polynomial(gf2n_polynomial_text *out, const char *text,
                                 unsigned coefficient_bits) {
    reader r = {.next = text, .status = GF2N_OK};
    memset(out, 0, sizeof *out);
    out->degree = -1;

    size_t length = 0;
    while (length <= GF2N_TEXT_MAX_LENGTH && text[length] != '\0')
        length++;
    if (length > GF2N_TEXT_MAX_LENGTH)
        fail(&r, GF2N_ERR_LIMIT, text, "the text is longer than 64 KiB");
    else
        read_whole(&r, out, coefficient_bits);
    out->fault = r.fault;
    out->position = (size_t)(r.next - text);
    return r.status;
}
