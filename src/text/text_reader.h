/* A cursor in text that people typed or pasted. A copy of it looks ahead. Tokens are given in lower
 * case, and match either case. */
#ifndef GF2N_TEXT_TEXT_READER_H
#define GF2N_TEXT_TEXT_READER_H

#include <gf2n/core.h>

#include "base/compiler.h"

/* Numbers saturate here, above every valid exponent and coefficient, so none can overflow. */
enum { HUGE_NUMBER = 99999999 };

typedef struct reader {
    const char *next; /* after a failure, where it was */
    const char *fault;
    gf2n_status status;
} reader;

static inline bool fail(reader *r, gf2n_status status, const char *where, const char *fault) {
    *r = (reader){.next = where, .fault = fault, .status = status};
    return false;
}

static inline bool refuse(reader *r, const char *where, const char *fault) {
    return fail(r, GF2N_ERR_SYNTAX, where, fault);
}

/* Those of ctype.h depend on the locale. */
static inline int lower_case_of(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool is_letter(char c) {
    return lower_case_of(c) >= 'a' && lower_case_of(c) <= 'z';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool take_adjacent(reader *r, const char *token) {
    const char *p = r->next;
    for (; *token != '\0'; token++, p++)
        if (lower_case_of(*p) != *token)
            return false;
    r->next = p;
    return true;
}

/* Returns the index of the token taken, or -1. */
static inline int take_one_of(reader *r, const char *const *tokens, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (take_adjacent(r, tokens[i]))
            return (int)i;
    return -1;
}

static inline void skip_space(reader *r) {
    static const char *const plain[] = {" ", "\t", "\r", "\n"};
    /* No-break, thin, narrow and zero-width spaces, and a byte-order mark. */
    static const char *const pasted[] = {"\xC2\xA0", "\xE2\x80\x89", "\xE2\x80\xAF", "\xE2\x80\x8B",
                                         "\xEF\xBB\xBF"};
    static const char *const tex[] = {"~",      "\\,",     "\\:",           "\\;",
                                      "\\!",    "\\ ",     "\\quad",        "\\qquad",
                                      "\\left", "\\right", "\\displaystyle"};
    while (take_one_of(r, plain, GF2N_COUNT(plain)) >= 0 ||
           take_one_of(r, pasted, GF2N_COUNT(pasted)) >= 0 ||
           take_one_of(r, tex, GF2N_COUNT(tex)) >= 0) {
    }
}

/* Takes all of the phrase or none. White space may precede it, and stand for each of its spaces. */
static inline bool take(reader *r, const char *phrase) {
    skip_space(r);
    reader ahead = *r;
    for (; *phrase != '\0'; phrase++) {
        if (*phrase == ' ')
            skip_space(&ahead);
        else if (lower_case_of(*ahead.next++) != *phrase)
            return false;
    }
    *r = ahead;
    return true;
}

static inline bool take_any(reader *r, const char *const *phrases, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (take(r, phrases[i]))
            return true;
    return false;
}

static inline bool comes_next(reader ahead, const char *phrase) {
    return take(&ahead, phrase);
}

static inline bool take_digits(reader *r, const char *const digits[10], uint32_t *number) {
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

static inline bool take_decimal(reader *r, uint32_t *number) {
    static const char *const digits[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    return take_digits(r, digits, number);
}

static inline bool take_superscript(reader *r, uint32_t *number) {
    static const char *const digits[] = {
        "\xE2\x81\xB0", "\xC2\xB9",     "\xC2\xB2",     "\xC2\xB3",     "\xE2\x81\xB4",
        "\xE2\x81\xB5", "\xE2\x81\xB6", "\xE2\x81\xB7", "\xE2\x81\xB8", "\xE2\x81\xB9"};
    return take_digits(r, digits, number);
}

/* TeX's change of typeface, as far as its brace. */
static inline bool take_typeface(reader *r) {
    static const char *const commands[] = {
        "\\mathrm {", "\\mathit {", "\\mathbf {", "\\mathsf {",     "\\mathbb {",
        "\\text {",   "\\textrm {", "\\textit {", "\\boldsymbol {", "\\operatorname {"};
    return take_any(r, commands, GF2N_COUNT(commands));
}

/* A Latin or Greek letter, or one from Unicode's mathematical alphabets, as PDFs have. */
static inline bool take_letter(reader *r) {
    static const char *const starts[] = {"\xCE", "\xCF", "\xF0\x9D"};
    reader ahead = *r;
    if (!is_letter(*r->next) && take_one_of(&ahead, starts, GF2N_COUNT(starts)) < 0)
        return false;
    const bool is_multibyte = !is_letter(*r->next++);
    while (is_multibyte && ((uint8_t)*r->next & 0xC0) == 0x80)
        r->next++;
    return true;
}

#endif
