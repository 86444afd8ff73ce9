/* Polynomials over any field. The rules for every function are in gf2n.h.
 *
 * A polynomial is a packed array of coefficients, lowest first. A count of 0 is the zero
 * polynomial, and the last coefficients may be zero unless a function says otherwise.
 *
 * All of these allocate. The first four take near-linear time, and a count above
 * GF2N_POLY_MAX_COUNT is LIMIT. The _vartime ones take quadratic time, and have a lower limit. */
#ifndef GF2N_POLY_H
#define GF2N_POLY_H

#include <gf2n/field.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GF2N_POLY_MAX_COUNT ((size_t)1 << 24)
#define GF2N_POLY_MAX_VARTIME_COUNT ((size_t)1 << 17)

/* Writes a_count + b_count - 1 coefficients, or none if either count is 0. */
GF2N_API gf2n_status gf2n_poly_mul(const gf2n_field *f, void *dst, const void *a, size_t a_count,
                                   const void *b, size_t b_count);

/* a = q * b + r. The quotient gets a_count - b_count + 1 coefficients, if that is positive, and the
 * remainder b_count - 1. Either may be NULL, but they may not be one buffer. ZERO if b has no
 * coefficient, or its last is 0. */
GF2N_API gf2n_status gf2n_poly_divrem(const gf2n_field *f, void *q, void *r, const void *a,
                                      size_t a_count, const void *b, size_t b_count);

/* The value of p at each point. Points may repeat. */
GF2N_API gf2n_status gf2n_poly_eval(const gf2n_field *f, void *values, const void *p,
                                    size_t p_count, const void *points, size_t count);

/* Writes the `count` coefficients of the one polynomial with no more that has these values at these
 * points. ZERO if a point repeats. */
GF2N_API gf2n_status gf2n_poly_interpolate(const gf2n_field *f, void *p, const void *points,
                                           const void *values, size_t count);

/* The monic greatest common divisor, and its count of coefficients: 0 if both are zero. dst needs
 * room for the longer of the two. */
GF2N_API gf2n_status gf2n_poly_gcd_vartime(const gf2n_field *f, void *dst, size_t *count,
                                           const void *a, size_t a_count, const void *b,
                                           size_t b_count);

/* The distinct roots that lie in the field, in no set order, and their count. `roots` needs room
 * for p_count - 1. ZERO for the zero polynomial. */
GF2N_API gf2n_status gf2n_poly_roots_vartime(const gf2n_field *f, void *roots, size_t *count,
                                             const void *p, size_t p_count);

/* Berlekamp-Massey: the shortest p with p[0] = 1 for which the sum over j of p[j] * s[i - j] is 0,
 * at every i from *p_count - 1 to count - 1. Its last coefficients may be 0. It is the only one if
 * 2 * (*p_count - 1) <= count. p needs room for count + 1. */
GF2N_API gf2n_status gf2n_poly_recurrence_vartime(const gf2n_field *f, void *p, size_t *p_count,
                                                  const void *s, size_t count);

#ifdef __cplusplus
}
#endif

#endif
