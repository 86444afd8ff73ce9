/* Reads a polynomial that is written as a sum of terms in a variable. */
#include "text/polynomial_forms.h"

typedef struct sum {
    gf2n_polynomial_text *out;
    unsigned coefficient_bits;
    const char *name;     /* what stood before =, or NULL */
    const char *variable; /* its first use, or NULL */
    size_t variable_size;
    bool has_raised, has_flat; /* exponents like that of x^8, and like that of x8 */
} sum;

bool gf2n_exponent_comes_next(reader ahead) {
    uint32_t exponent = 0;
    return take_superscript(&ahead, &exponent) || take(&ahead, "^") || take(&ahead, "**") ||
           take(&ahead, "<sup>") || take(&ahead, "\xE2\x81\xBB"); /* a superscript minus */
}

bool gf2n_read_exponent(reader *r, uint32_t *exponent) {
    if (take_superscript(r, exponent))
        return true;
    const char *closing = "</sup>";
    if (take(r, "^") || take(r, "**"))
        closing = take(r, "{") ? "}" : take(r, "(") ? ")" : "";
    else if (!take(r, "<sup>"))
        return refuse(r, r->next, "an exponent is negative");
    if (!take_decimal(r, exponent))
        return refuse(r, r->next,
                      *r->next == '-' ? "an exponent is negative" : "expected an exponent");
    return take(r, closing) || refuse(r, r->next, "expected a closing bracket");
}

/* One letter, a Greek one by name, Magma's $.1 or GAP's x_1; but not the start of a word. */
static bool take_symbol(reader *r) {
    static const char *const greek[] = {"alpha",  "beta", "gamma", "zeta",
                                        "lambda", "xi",   "theta", "omega"};
    reader ahead = *r;
    const bool is_tex = take_adjacent(&ahead, "\\");
    if (take_one_of(&ahead, greek, GF2N_COUNT(greek)) < 0 &&
        (is_tex || !(take_adjacent(&ahead, "$.1") || take_letter(&ahead))))
        return false;
    take_adjacent(&ahead, "_1");
    if (is_letter(*ahead.next))
        return false;
    *r = ahead;
    return true;
}

static bool take_brace(reader *r) {
    const bool is_taken = take(r, "{") || take_typeface(r);
    skip_space(r);
    return is_taken;
}

bool gf2n_take_variable(reader *r) {
    reader ahead = *r;
    const bool is_braced = take_brace(&ahead);
    if (!take_symbol(&ahead) || (is_braced && !take(&ahead, "}")))
        return false;
    *r = ahead;
    return true;
}

static bool variable_comes_next(reader ahead) {
    return gf2n_take_variable(&ahead);
}

static bool starts_with_variable(const sum *s, const char *text) {
    for (size_t i = 0; i < s->variable_size; i++)
        if (lower_case_of(text[i]) != lower_case_of(s->variable[i]))
            return false;
    return true;
}

/* In x8 = x4+x3+x+1, what looked like a name may be the leading term. */
static bool name_is_a_term(const sum *s) {
    if (s->name == NULL)
        return false;
    reader rest = {.next = s->name};
    take_brace(&rest);
    if (!starts_with_variable(s, rest.next))
        return false;
    rest.next += s->variable_size;
    take(&rest, "}");
    uint32_t exponent = 0;
    take_decimal(&rest, &exponent);
    return take(&rest, "=");
}

static bool read_variable(reader *r, sum *s) {
    const bool is_braced = take_brace(r);
    const char *where = r->next;
    if (!take_symbol(r))
        return refuse(r, where, "expected a term, such as x^4, x or 1");
    const size_t size = (size_t)(r->next - where);
    if (s->variable == NULL) {
        s->variable = where;
        s->variable_size = size;
        if (name_is_a_term(s))
            return refuse(r, s->name, "what stands before = may be a name or a term");
    } else if (size != s->variable_size || !starts_with_variable(s, where)) {
        return refuse(r, where, "there is more than one variable");
    }
    return !is_braced || take(r, "}") || refuse(r, r->next, "expected a closing bracket");
}

/* Text copied from a PDF has x8 or x 8 for x^8. Among raised exponents, or as x 1, that is as
 * likely to have lost a plus sign. */
static bool read_power(reader *r, sum *s, uint32_t *exponent) {
    const char *where = r->next;
    if (!read_variable(r, s))
        return false;
    const bool is_adjacent = is_digit(*r->next);
    bool is_doubtful = false;
    *exponent = 1;
    if (gf2n_exponent_comes_next(*r)) {
        s->has_raised = true;
        if (!gf2n_read_exponent(r, exponent))
            return false;
    } else if (take_decimal(r, exponent)) {
        s->has_flat = true;
        if (gf2n_exponent_comes_next(*r))
            return refuse(r, where, "the variable must be one letter");
        is_doubtful = !is_adjacent && *exponent < 2;
    }
    if (is_doubtful || (s->has_raised && s->has_flat))
        return refuse(r, where, "a number after the variable has lost its ^ or its +");
    return true;
}

static bool take_coefficient(reader *r, uint32_t *coefficient) {
    static const char *const ones[] = {"mod ( 1 , 2 )", "z(2)^0"}; /* PARI's and GAP's */
    *coefficient = 1;
    return take_decimal(r, coefficient) || take_any(r, ones, GF2N_COUNT(ones));
}

static bool take_times(reader *r) {
    static const char *const signs[] = {"*",        "\\cdot",       "\\times",
                                        "\xC2\xB7", "\xE2\x8B\x85", "\xC3\x97"};
    return take_any(r, signs, GF2N_COUNT(signs));
}

/* In characteristic 2, minus is plus. */
static bool take_minus(reader *r) {
    static const char *const signs[] = {"-", "\xE2\x88\x92", "\xE2\x80\x93"};
    return take_any(r, signs, GF2N_COUNT(signs));
}

static bool take_plus(reader *r) {
    return take(r, "+") || take_minus(r) || take(r, "\\oplus") || take(r, "\xE2\x8A\x95");
}

static bool read_term(reader *r, sum *s) {
    skip_space(r);
    const char *where = r->next;
    if (comes_next(*r, "...") || comes_next(*r, "\xE2\x80\xA6") || comes_next(*r, "\\cdots") ||
        comes_next(*r, "\\ldots") || comes_next(*r, "\\dots"))
        return refuse(r, where, "every term must be written out");
    if (comes_next(*r, "0x") && hex_digit_value(where[2]) >= 0)
        return refuse(r, where, "the coefficients of a sum are decimal, not hexadecimal");

    uint32_t coefficient = 0;
    uint32_t exponent = 0;
    const bool has_coefficient = take_coefficient(r, &coefficient);
    const char *after_coefficient = r->next;
    const bool has_times = has_coefficient && take_times(r);
    if (!has_coefficient || has_times || variable_comes_next(*r)) {
        /* Over GF(2) hardly anybody writes a coefficient. */
        if (s->coefficient_bits == 1 && coefficient == 1 && !has_times &&
            r->next != after_coefficient)
            return refuse(r, where, "a number before the variable has lost its * or its +");
        if (!read_power(r, s, &exponent))
            return false;
    }
    if (coefficient >> s->coefficient_bits != 0)
        return refuse(r, where, "a coefficient is outside the base field");
    return add_term(r, s->out, where, exponent, coefficient);
}

static bool read_terms(reader *r, sum *s) {
    take_minus(r);
    do {
        if (!read_term(r, s))
            return false;
    } while (take_plus(r));
    return true;
}

/* MATLAB repeats the polynomial as (285 decimal), and Octave as (decimal 285). */
static bool read_decimal_value(reader *r, const gf2n_polynomial_text *p) {
    reader ahead = *r;
    uint32_t stated = 0;
    const bool word_is_first = take(&ahead, "( decimal");
    if (!(word_is_first || take(&ahead, "(")) || !take_decimal(&ahead, &stated) ||
        !take(&ahead, word_is_first ? ")" : "decimal )"))
        return true;
    uint32_t value = 0;
    for (int i = p->degree; i >= 0; i--)
        value = GF2N_MIN(2 * value + p->coefficients[i], (uint32_t)HUGE_NUMBER);
    if (value != stated || value == HUGE_NUMBER)
        return refuse(r, r->next, "the decimal value does not confirm the terms");
    *r = ahead;
    return true;
}

/* Both x^4+x+1 = 0 and x^4 = x+1 are equations of a root, and give the sum of their sides. In
 * x^4+x+1 = 0x13 the sum ends at the =. */
bool gf2n_read_sum(reader *r, gf2n_polynomial_text *out, unsigned coefficient_bits,
                   const char *name) {
    sum s = {.out = out, .coefficient_bits = coefficient_bits, .name = name};
    if (!read_terms(r, &s))
        return false;
    reader ahead = *r;
    if (take(&ahead, "=") && !(coefficient_bits == 1 && gf2n_constant_comes_next(ahead))) {
        *r = ahead;
        if (take(&ahead, "0") && !is_digit(*ahead.next) && !is_letter(*ahead.next))
            *r = ahead;
        else if (name != NULL)
            return refuse(r, r->next, "there is more than one =");
        else if (!read_terms(r, &s))
            return false;
    }
    if (s.variable == NULL)
        return refuse(r, r->next, "expected a term, such as x^4, x or 1");
    return coefficient_bits > 1 || read_decimal_value(r, out);
}
