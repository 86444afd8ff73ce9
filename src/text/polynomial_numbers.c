/* Reads a polynomial over GF(2) that is written with no variable. */
#include <string.h>

#include "text/polynomial_forms.h"

/* Whether only closing brackets or punctuation can follow. */
static bool end_comes_next(reader ahead) {
    static const char *const tex[] = {"\\)",     "\\]",        "\\\\",   "\\tag",
                                      "\\label", "\\nonumber", "\\notag"};
    uint32_t number = 0;
    if (take(&ahead, ","))
        return !take_decimal(&ahead, &number);
    return *ahead.next == '\0' || strchr(".;:)]}$\"'`", *ahead.next) != NULL ||
           take_any(&ahead, tex, GF2N_COUNT(tex));
}

/* Adds the bits of the digits from `first` to the cursor, passing over their separators. */
static bool add_digits(reader *r, gf2n_polynomial_text *out, const char *first,
                       unsigned digit_bits) {
    uint32_t bits = 0;
    for (const char *p = first; p < r->next; p++)
        bits += hex_digit_value(*p) >= 0 ? digit_bits : 0;
    for (const char *p = first; bits > 0; p++) {
        const int digit = hex_digit_value(*p);
        for (unsigned bit = digit_bits; bit-- > 0 && digit >= 0;) {
            bits--;
            if ((digit >> bit & 1) && !add_term(r, out, p, bits, 1))
                return false;
        }
    }
    return true;
}

/* Some of what skip_space passes over has letters, which add_digits would take for digits. */
static void skip_space_between_digits(reader *r) {
    reader ahead = *r;
    skip_space(&ahead);
    if (memchr(r->next, '\\', (size_t)(ahead.next - r->next)) == NULL)
        *r = ahead;
}

static const struct radix {
    const char *prefix, *verilog_prefix;
    unsigned digit_bits;
    const char *fault;
} radixes[] = {{"0x", "'h", 4, "expected a hexadecimal digit"},
               {"0o", "'o", 3, "expected an octal digit"},
               {"0b", "'b", 1, "expected a binary digit"}};

static const struct radix *take_radix(reader *r) {
    reader sized = *r;
    uint32_t width = 0;
    const bool has_width = take_decimal(&sized, &width); /* as in 9'h11B */
    for (size_t i = 0; i < GF2N_COUNT(radixes); i++) {
        if (has_width && take(&sized, radixes[i].verilog_prefix))
            *r = sized;
        else if (!take(r, radixes[i].prefix))
            continue;
        return &radixes[i];
    }
    return NULL;
}

static bool prefixed_comes_next(reader ahead) {
    return take_radix(&ahead) != NULL;
}

/* Digits, perhaps in groups, and perhaps the suffix of a C constant. */
static bool read_prefixed(reader *r, gf2n_polynomial_text *out) {
    static const char *const suffixes[] = {"ull", "ul", "u", "llu", "ll", "lu", "l"};
    const struct radix *radix = take_radix(r);
    const char *first = r->next;
    do {
        const int digit = hex_digit_value(*r->next);
        if (digit < 0 || digit >> radix->digit_bits != 0)
            return refuse(r, r->next, radix->fault);
        r->next++;
        skip_space_between_digits(r);
    } while (take_adjacent(r, "_") || hex_digit_value(*r->next) >= 0);
    take_one_of(r, suffixes, GF2N_COUNT(suffixes));
    return add_digits(r, out, first, radix->digit_bits);
}

/* As assemblers and data sheets write it: 11Bh. */
static bool take_suffixed(reader *r) {
    if (!is_digit(*r->next))
        return false;
    while (hex_digit_value(*r->next) >= 0)
        r->next++;
    return take_adjacent(r, "h");
}

static bool suffixed_comes_next(reader ahead) {
    return take_suffixed(&ahead) &&
           (end_comes_next(ahead) || comes_next(ahead, "(") || comes_next(ahead, "="));
}

static bool read_suffixed(reader *r, gf2n_polynomial_text *out) {
    const char *first = r->next;
    return take_suffixed(r) && add_digits(r, out, first, 4);
}

/* Not 0x^7, which is a term. */
bool gf2n_constant_comes_next(reader ahead) {
    skip_space(&ahead);
    return suffixed_comes_next(ahead) ||
           (take_radix(&ahead) != NULL && hex_digit_value(*ahead.next) >= 0);
}

static bool take_byte(reader *r) {
    skip_space_between_digits(r);
    if (hex_digit_value(r->next[0]) < 0 || hex_digit_value(r->next[1]) < 0)
        return false;
    r->next += 2;
    return true;
}

static bool bytes_come_next(reader ahead) {
    return take_byte(&ahead) && take_adjacent(&ahead, ":");
}

/* As OpenSSL prints them: 01:1b. */
static bool read_bytes(reader *r, gf2n_polynomial_text *out) {
    const char *first = r->next;
    do {
        if (!take_byte(r))
            return refuse(r, r->next, "expected two hexadecimal digits");
    } while (take_adjacent(r, ":"));
    return add_digits(r, out, first, 4);
}

/* Digits with no prefix. Groups of them are a list instead, if each is plainly decimal. */
static bool bare_number_comes_next(reader ahead) {
    size_t groups = 0;
    bool is_list = true;
    for (; hex_digit_value(*ahead.next) >= 0; groups++) {
        is_list &= ahead.next[0] != '0' || !is_digit(ahead.next[1]);
        for (; hex_digit_value(*ahead.next) >= 0 || *ahead.next == '_'; ahead.next++)
            is_list &= is_digit(*ahead.next);
        skip_space(&ahead);
    }
    return groups > 0 && (groups == 1 || !is_list) && end_comes_next(ahead);
}

static bool refuse_bare_number(reader *r, gf2n_polynomial_text *out) {
    (void)out;
    const char after_digits = r->next[strspn(r->next, "0123456789_ ")];
    return refuse(r, r->next,
                  hex_digit_value(after_digits) >= 0
                      ? "a hexadecimal number needs 0x before it"
                      : "a bare number is ambiguous: it may be decimal, hexadecimal or a degree");
}

/* A later entry of a list, after a comma or only white space. */
static bool take_entry(reader *r, const char **where, uint32_t *entry) {
    reader ahead = *r;
    take(&ahead, ",");
    skip_space(&ahead);
    const char *first = ahead.next;
    if (!take_decimal(&ahead, entry))
        return false;
    *where = first;
    *r = ahead;
    return true;
}

static bool list_comes_next(reader ahead) {
    const char *where = NULL;
    uint32_t entry = 0;
    return take_decimal(&ahead, &entry) && take_entry(&ahead, &where, &entry);
}

/* Three or more entries that are all 0 or 1 cannot be exponents, which never repeat. */
static bool coefficients_come_next(reader ahead) {
    const char *where = NULL;
    size_t count = 0;
    for (uint32_t entry = 0; take_entry(&ahead, &where, &entry); count++)
        if (entry > 1)
            return false;
    return count >= 3;
}

/* NTL and Sage list the constant term first, and galois lists it last. Only a palindrome is the
 * same to both. */
static bool read_coefficients(reader *r, gf2n_polynomial_text *out) {
    const char *first = r->next;
    const char *where = NULL;
    uint32_t count = 0;
    for (uint32_t entry = 0; take_entry(r, &where, &entry); count++)
        if (!add_term(r, out, where, count, entry))
            return false;
    for (uint32_t i = 0; i < count; i++)
        if (out->coefficients[i] != out->coefficients[count - 1 - i])
            return refuse(r, first,
                          "a list of coefficients is ambiguous: it may start with the highest or "
                          "the lowest; list the exponents instead");
    return true;
}

static bool read_exponents(reader *r, gf2n_polynomial_text *out) {
    const char *first = r->next;
    const char *where = NULL;
    uint32_t exponent = 0;
    size_t commas = 0;
    size_t count = 0;
    for (reader before = *r; take_entry(r, &where, &exponent); before = *r, count++) {
        commas += comes_next(before, ",");
        if (!add_term(r, out, where, exponent, 1))
            return false;
    }
    if (commas != 0 && commas != count - 1)
        return refuse(r, first, "the list has lost a comma, or a number has a space in it");
    if (commas == 0 && out->coefficients[0] == 0)
        return refuse(r, first,
                      "numbers with spaces between them may be groups of digits; a list of "
                      "exponents includes 0");
    if (exponent == 0)
        take(r, ", -1"); /* which ends OpenSSL's arrays */
    return true;
}

static bool read_list(reader *r, gf2n_polynomial_text *out) {
    return coefficients_come_next(*r) ? read_coefficients(r, out) : read_exponents(r, out);
}

static bool take_shift(reader *r, uint32_t *exponent) {
    static const char *const ones[] = {"1 <<", "1u <<", "1ul <<", "1ull <<"};
    reader ahead = *r;
    if (!take_any(&ahead, ones, GF2N_COUNT(ones)) || !take_decimal(&ahead, exponent))
        return false;
    *r = ahead;
    return true;
}

bool gf2n_take_bracketed_shift(reader *r, uint32_t *exponent) {
    reader ahead = *r;
    if (!take(&ahead, "(") || !take_shift(&ahead, exponent) || !take(&ahead, ")"))
        return false;
    *r = ahead;
    return true;
}

static bool take_joint(reader *r) {
    return take(r, "+") || take(r, "|");
}

/* Numbers alone are summed, or one of them is raised or shifted. */
static bool powers_come_next(reader ahead) {
    uint32_t number = 0;
    do {
        if (take_shift(&ahead, &number) || gf2n_take_bracketed_shift(&ahead, &number))
            return true;
        if (!take_decimal(&ahead, &number))
            return false;
    } while (take_joint(&ahead));
    return gf2n_exponent_comes_next(ahead) || end_comes_next(ahead);
}

/* As 2^4 or 16. */
static bool read_power_of_two(reader *r, uint32_t *exponent) {
    const char *where = r->next;
    uint32_t number = 0;
    if (take_decimal(r, &number) && number == 2 && gf2n_exponent_comes_next(*r))
        return gf2n_read_exponent(r, exponent);
    if (number == 0 || (number & (number - 1)) != 0 || gf2n_exponent_comes_next(*r))
        return refuse(r, where, "expected a power of 2, such as 2^4");
    for (*exponent = 0; number > 1; number >>= 1)
        ++*exponent;
    return true;
}

static bool read_powers(reader *r, gf2n_polynomial_text *out) {
    const char *first = r->next;
    size_t count = 0;
    bool has_bare_shift = false;
    do {
        skip_space(r);
        const char *where = r->next;
        uint32_t exponent = 0;
        if (take_shift(r, &exponent))
            has_bare_shift = true;
        else if (!gf2n_take_bracketed_shift(r, &exponent) && !read_power_of_two(r, &exponent))
            return false;
        if (!add_term(r, out, where, exponent, 1))
            return false;
        count++;
    } while (take_joint(r));
    if (has_bare_shift && memchr(first, '+', (size_t)(r->next - first)) != NULL)
        return refuse(r, first, "+ binds more tightly than <<, so each shift needs brackets");
    if (comes_next(*r, "-"))
        return refuse(r, r->next, "a difference of integers is not that of polynomials");
    return count > 1 || refuse(r, first, "a power of 2 alone is a field's size, not its modulus");
}

/* The first that fits is the one meant. */
static const struct form {
    bool (*comes_next)(reader ahead);
    bool (*read)(reader *r, gf2n_polynomial_text *out);
} forms[] = {{bytes_come_next, read_bytes},        {suffixed_comes_next, read_suffixed},
             {prefixed_comes_next, read_prefixed}, {bare_number_comes_next, refuse_bare_number},
             {list_comes_next, read_list},         {powers_come_next, read_powers}};

static const struct form *find_form(reader ahead) {
    for (size_t i = 0; i < GF2N_COUNT(forms); i++)
        if (forms[i].comes_next(ahead))
            return &forms[i];
    return NULL;
}

bool gf2n_numbers_come_next(reader ahead) {
    return find_form(ahead) != NULL;
}

bool gf2n_read_numbers(reader *r, gf2n_polynomial_text *out, unsigned coefficient_bits) {
    if (coefficient_bits > 1)
        return refuse(r, r->next,
                      "a tower's modulus is a sum with decimal coefficients, as in x^4+x^2+6x+1");
    return find_form(*r)->read(r, out);
}
