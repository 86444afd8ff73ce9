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
    if (!take(&ahead, "[") || !take_letter(&ahead) || !take(&ahead, "]"))
        return false;
    *r = ahead;
    return true;
}

/* GF(2)[x]/(f), as far as the bracket. */
static bool take_quotient(reader *r) {
    static const char *const fields[] = {"gf(2)",
                                         "f_2",
                                         "f2",
                                         "z_2",
                                         "z2",
                                         "\\mathbb{f}_2",
                                         "\\mathbb{f}_{2}",
                                         "\\mathbb{z}_2",
                                         "\\mathbb{z}_{2}"};
    reader ahead = *r;
    if (!take_any(&ahead, fields, GF2N_COUNT(fields)) || !take_adjoined_variable(&ahead) ||
        !take(&ahead, "/"))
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

/* A remark that the coefficients are in GF(2). One that names a larger field leaves that field's
 * modulus open, and with it the meaning of the coefficients. */
static bool read_base_field(reader *r, unsigned coefficient_bits) {
    static const char *const remarks[][2] = {{", gf (", ")"},
                                             {", modulus =", ""},
                                             {", order =", ""},
                                             {", domain = 'gf(", ")'"},
                                             {", domain = gf(", ")"},
                                             {"( mod", ")"},
                                             {"mod", ""},
                                             {"\\pmod {", "}"},
                                             {"\\pmod", ""},
                                             {"\\bmod", ""},
                                             {"over gf (", ")"},
                                             {"in gf (", ")"},
                                             {"over f_", ""},
                                             {"\\in \\mathbb{f}_{", "}"},
                                             {"\\in \\mathbb{f}_", ""}};
    skip_named_variable(r);
    skip_space(r);
    const char *where = r->next;
    for (size_t i = 0; i < GF2N_COUNT(remarks); i++) {
        uint32_t order = 0;
        if (!take(r, remarks[i][0]))
            continue;
        if (!take_decimal(r, &order) || order != 2 || gf2n_exponent_comes_next(*r))
            return refuse(r, where,
                          "it names a base field other than GF(2); a tower is a plain sum, with "
                          "'over 8' (modulo 0x11D) or 'over 16' (modulo 0x1100B)");
        if (coefficient_bits > 1)
            return refuse(r, where, "a tower's base field is not GF(2)");
        if (!take(r, remarks[i][1]))
            return refuse(r, r->next, "expected a closing bracket");
        take_adjoined_variable(r);
        break;
    }
    return true;
}

static void skip_punctuation(reader *r) {
    static const char *const marks[] = {".", ",", ";"};
    take_any(r, marks, GF2N_COUNT(marks));
}

static bool read_ending(reader *r, brackets *open, unsigned coefficient_bits) {
    for (;;) {
        if (!read_base_field(r, coefficient_bits))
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

static bool read_whole(reader *r, gf2n_polynomial_text *out, unsigned coefficient_bits) {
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
    const bool is_read = gf2n_numbers_come_next(*r) ? gf2n_read_numbers(r, out, coefficient_bits)
                                                    : gf2n_read_sum(r, out, coefficient_bits, name);
    return is_read && read_ending(r, &open, coefficient_bits);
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
