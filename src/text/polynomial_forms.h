/* The forms that a polynomial itself takes, without the name and brackets around it. Each function
 * adds terms to `out`, and returns false with the fault in the reader. */
#ifndef GF2N_TEXT_POLYNOMIAL_FORMS_H
#define GF2N_TEXT_POLYNOMIAL_FORMS_H

#include "text/polynomial_text.h"
#include "text/text_reader.h"

static inline bool add_term(reader *r, gf2n_polynomial_text *out, const char *where,
                            uint32_t exponent, uint32_t coefficient) {
    if (exponent > GF2N_TEXT_MAX_EXPONENT)
        return fail(r, GF2N_ERR_LIMIT, where, "an exponent is above 4096");
    if (out->coefficients[exponent] != 0)
        return refuse(r, where, "a term is repeated");
    out->coefficients[exponent] = (uint16_t)coefficient;
    if (coefficient != 0)
        out->degree = GF2N_MAX(out->degree, (int)exponent);
    return true;
}

/* Whether ^8, **8 or the like comes next, and reading it. */
bool gf2n_exponent_comes_next(reader ahead);
bool gf2n_read_exponent(reader *r, uint32_t *exponent);

/* A variable, with any braces or typeface around it. */
bool gf2n_take_variable(reader *r);

/* A sum of terms in a variable. `name` is the text that named the polynomial, or NULL. */
bool gf2n_read_sum(reader *r, gf2n_polynomial_text *out, unsigned coefficient_bits,
                   const char *name);

/* The forms with no variable: a constant, a list, and a sum of powers of 2. They are over GF(2). */
bool gf2n_numbers_come_next(reader ahead);
bool gf2n_read_numbers(reader *r, gf2n_polynomial_text *out, unsigned coefficient_bits);

/* Of those, one number whose radix is marked, such as 0x11B or 11Bh. */
bool gf2n_constant_comes_next(reader ahead);

/* A power of 2 as C writes it, (1 << 8), whose bracket encloses only itself. */
bool gf2n_take_bracketed_shift(reader *r, uint32_t *exponent);

#endif
