/* Reads a polynomial as people type or paste it. The library and gf2n-gen share this reader. */
#ifndef GF2N_TEXT_POLYNOMIAL_TEXT_H
#define GF2N_TEXT_POLYNOMIAL_TEXT_H

#include <gf2n/core.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { GF2N_TEXT_MAX_EXPONENT = 4096, GF2N_TEXT_MAX_LENGTH = 65536 };

typedef struct gf2n_polynomial_text {
    uint16_t coefficients[GF2N_TEXT_MAX_EXPONENT + 1];
    int degree;        /* -1 for the zero polynomial */
    const char *fault; /* after a failure, what was wrong */
    size_t position;   /* and at which byte */
} gf2n_polynomial_text;

/* Takes a sum of terms such as x^8 + 6x + 1, with decimal coefficients of coefficient_bits bits.
 * Where that is 1, it also takes a constant (0x11B), a list of exponents (8,4,3,1,0) or a sum of
 * powers of 2. docs/interface.md has every form. Text with two meanings is refused. Fails with
 * SYNTAX, or with LIMIT for too high an exponent or too long a text. Takes linear time. */
gf2n_status gf2n_read_polynomial(gf2n_polynomial_text *out, const char *text,
                                 unsigned coefficient_bits);

/* The value of a hexadecimal digit, or -1. */
static inline int hex_digit_value(char c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    if (c >= 'a' && c <= 'f')
        return c - 'a' + 10;
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

#ifdef __cplusplus
}
#endif

#endif
