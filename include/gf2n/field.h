/* Field handles: arithmetic on packed arrays. The rules for every function are in gf2n.h. */
#ifndef GF2N_FIELD_H
#define GF2N_FIELD_H

#include <gf2n/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gf2n_field gf2n_field;

/* What the bits of an element mean. The same bits are different elements in different bases; iso.h
 * converts between them. */
typedef enum {
    GF2N_BASIS_POLYNOMIAL = 0, /* bit i is the coefficient of x^i */
    GF2N_BASIS_TOWER8 = 1,     /* byte i is the coefficient of x^i, in gf2n8_t's field */
    GF2N_BASIS_TOWER16 = 2,    /* bits 16i and up are that coefficient, in gf2n16_t's field */
    GF2N_BASIS_NORMAL = 3      /* type II optimal: bit i goes with beta^(2^i), and 1 is all ones */
} gf2n_basis;

/* How the arithmetic is done. COMB to GF16_LOG look things up by their operands, so they take
 * variable time, and they invert each element by Euclid's algorithm. Only the first three promise
 * constant time. A handle owns its tables. */
typedef enum {
    GF2N_BACKEND_AUTO = 0,       /* the fastest constant-time code for this CPU */
    GF2N_BACKEND_PORTABLE = 1,   /* plain C, constant time */
    GF2N_BACKEND_CLMUL = 2,      /* PCLMULQDQ or PMULL, constant time */
    GF2N_BACKEND_COMB = 3,       /* left-to-right comb, window 4 */
    GF2N_BACKEND_SPLIT = 4,      /* split tables: 2n(n - 4) KiB, which is 31 MiB at n = 128 */
    GF2N_BACKEND_GF8_FULL = 5,   /* all products and quotients in GF(2^8): 128 KiB */
    GF2N_BACKEND_GF8_LOG = 6,    /* logarithms in GF(2^8): 1.5 KiB */
    GF2N_BACKEND_GF16_LOG = 7,   /* logarithms in GF(2^16): 768 KiB */
    GF2N_BACKEND_MONTGOMERY = 8, /* word-level Montgomery multiplication */
    GF2N_BACKEND_REYHANI = 9,    /* rows of the multiplication matrix; 32 KiB more stack */
    GF2N_BACKEND_REYHANI_MODIFIED = 10, /* the same with fewer rotations; 64 KiB more stack */
    GF2N_BACKEND_TOEPLITZ2 = 11,        /* Toeplitz matrix products, split two ways */
    GF2N_BACKEND_TOEPLITZ3 = 12         /* and three ways */
} gf2n_backend;

/* The built-in field of this degree, in the polynomial basis with the AUTO backend, or NULL if
 * there is none. It never allocates, and the handle needs no freeing. A static link then takes
 * every built-in field: gf2n128_field and its like, in typed.h, take one. */
GF2N_API const gf2n_field *gf2n_field_get(unsigned degree);

/* Makes a handle. A degree below 2 is ARGUMENT, and one above 4096 is LIMIT. UNSUPPORTED if the
 * library has no such field, or no such backend for it on this CPU. It has:
 *
 *   POLYNOMIAL  AUTO, PORTABLE, CLMUL, COMB, MONTGOMERY  every degree
 *               SPLIT                                    32 to 128 in steps of 16, if built in
 *   TOWER8      GF8_FULL, GF8_LOG                        32 to 128 in steps of 16
 *   TOWER16     GF16_LOG                                 32 to 128 in steps of 16
 *   NORMAL      AUTO, and REYHANI to TOEPLITZ3           degrees with a type II optimal one
 *
 * A tower has no AUTO, so its backend must be named. Its modulus is fixed by its degree and basis.
 *
 * The polynomial basis takes the degree's default modulus, which never changes: the trinomial with
 * the least middle exponent, or else the least pentanomial. The exceptions are 0x11D, 0x1100B,
 * x^32+x^22+x^2+x+1, x^127+x^63+1 and x^239+x^158+1.
 */
GF2N_API gf2n_status gf2n_field_new(gf2n_field **out, unsigned degree, gf2n_basis basis,
                                    gf2n_backend backend);

/* Makes a handle in the polynomial basis of a modulus over GF(2), given as people type or paste
 * it: a sum in any one letter, such as x^8+x^4+x^3+x+1 or "f(z) = z^{233} + z^{74} + 1."; 0x11B,
 * 0o433 or 0b100011011, with the leading term; the exponents 8,4,3,1,0 or [233 74 0]; a sum of
 * powers of 2; or what galois, Sage, PARI and the like print. docs/interface.md has every form.
 *
 * Text that is unreadable or has two meanings is SYNTAX: so are bare digits, a repeated term, and
 * a list of coefficients that is no palindrome. gf2n-gen check names the cause. A degree below 2
 * is ARGUMENT; one above 4096, or text over 64 KiB, is LIMIT. A polynomial that has factors is
 * REDUCIBLE, and a backend that cannot serve it is UNSUPPORTED. Any irreducible one will do, sparse
 * or dense, and those of typed.h get their specialized code. The modulus is not kept secret. */
GF2N_API gf2n_status gf2n_field_new_modulus(gf2n_field **out, const char *modulus,
                                            gf2n_backend backend);

GF2N_API void gf2n_field_free(gf2n_field *f);

GF2N_API unsigned gf2n_field_degree(const gf2n_field *f);
GF2N_API size_t gf2n_field_element_size(const gf2n_field *f); /* ceil(degree / 8) bytes */
GF2N_API gf2n_basis gf2n_field_basis(const gf2n_field *f);
GF2N_API gf2n_backend gf2n_field_backend(const gf2n_field *f); /* as asked for */
GF2N_API bool gf2n_field_is_constant_time(const gf2n_field *f);

/* "x^64+x^4+x^3+x+1", or for a tower "x^4+x^2+2x+1 over 16", with decimal coefficients. A normal
 * basis has "". */
GF2N_API const char *gf2n_field_modulus(const gf2n_field *f);

/* The code that multiplies this handle's arrays, such as "avx512-vpclmul" or "run-time-portable".
 * It is for people to read: the names may change. */
GF2N_API const char *gf2n_field_code_path(const gf2n_field *f);

/* "auto", "gf16-log" and so on; NULL past the last backend. */
GF2N_API const char *gf2n_backend_name(gf2n_backend backend);

/* Writes the element 1. */
GF2N_API void gf2n_one(const gf2n_field *f, void *dst);

/* Element by element, over count elements. */
GF2N_API void gf2n_add(const gf2n_field *f, void *dst, const void *a, const void *b, size_t count);
GF2N_API void gf2n_mul(const gf2n_field *f, void *dst, const void *a, const void *b, size_t count);
GF2N_API void gf2n_sqr(const gf2n_field *f, void *dst, const void *a, size_t count);
GF2N_API void gf2n_sqrt(const gf2n_field *f, void *dst, const void *a, size_t count);

/* dst = 1 / a and dst = a / b. On a constant-time handle one inversion serves many elements, so
 * pass whole arrays. ZERO if any divisor was zero: those results are 0, and all the others are
 * right. */
GF2N_API gf2n_status gf2n_inv(const gf2n_field *f, void *dst, const void *a, size_t count);
GF2N_API gf2n_status gf2n_div(const gf2n_field *f, void *dst, const void *a, const void *b,
                              size_t count);

/* dst = c * a and dst += c * a, for one element c. */
GF2N_API void gf2n_scale(const gf2n_field *f, void *dst, const void *c, const void *a,
                         size_t count);
GF2N_API void gf2n_scale_add(const gf2n_field *f, void *dst, const void *c, const void *a,
                             size_t count);

/* Sets the one element sum to the sum of a[i] * b[i]; to 0 if count is 0. */
GF2N_API void gf2n_dot(const gf2n_field *f, void *sum, const void *a, const void *b, size_t count);

/* Sets the one element sum to the sum of those a[i] whose bit i is set in bits, where bit 0 is the
 * lowest of byte 0. It reads ceil(count / 8) bytes there, and ignores their spare bits. Constant
 * time on every handle, in the bits too. */
GF2N_API void gf2n_dot_bits(const gf2n_field *f, void *sum, const uint8_t *bits, const void *a,
                            size_t count);

/* For each element e of a in turn: acc = (acc + e) * x. Both acc and x are one element. From
 * acc = 0 that gives x times the value of the polynomial whose leading coefficient is a[0]. */
GF2N_API void gf2n_horner(const gf2n_field *f, void *acc, const void *x, const void *a,
                          size_t count);

/* dst = a ^ exponent, for one element. The exponent is little-endian, of any number of bytes. */
GF2N_API void gf2n_pow(const gf2n_field *f, void *dst, const void *a, const void *exponent,
                       size_t exponent_size);

/* The trace of one element over GF(2): 0 or 1. */
GF2N_API int gf2n_trace(const gf2n_field *f, const void *a);

/* Solves z^2 + z = a for one element. The roots are z and z + 1, and this gives the one with bit 0
 * clear. NO_SOLUTION if the trace of a is 1. */
GF2N_API gf2n_status gf2n_solve_quadratic(const gf2n_field *f, void *z, const void *a);

/* Reads one element in hexadecimal, most significant digit first: an optional 0x, digits in either
 * case, and spaces or _ between them. White space around it all is ignored. A value of 2^n or more
 * is LIMIT, and anything else unreadable is SYNTAX. Variable time. */
GF2N_API gf2n_status gf2n_parse(const gf2n_field *f, void *dst, const char *text);

/* Writes ceil(n/4) lower-case digits and a NUL; SIZE if they do not fit. Variable time. */
GF2N_API gf2n_status gf2n_format(const gf2n_field *f, char *text, size_t text_size, const void *a);

#ifdef __cplusplus
}
#endif

#endif
