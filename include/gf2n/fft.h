/* The additive FFT of Lin, Chung and Han. The rules for every function are in gf2n.h.
 *
 * An integer stands for the element with its bits. Let s_l be the monic polynomial whose roots are
 * 0 to 2^l - 1, W_l = s_l / s_l(2^l), and X_i the product of the W_l over the bits l of i. X_i has
 * degree i, so the first 2^t of them are a basis of the polynomials of degree below 2^t. The
 * transform works in that basis, and not on the powers of x that poly.h takes. */
#ifndef GF2N_FFT_H
#define GF2N_FFT_H

#include <gf2n/field.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GF2N_FFT_MAX_LOG_SIZE 30

typedef struct gf2n_fft gf2n_fft;

/* For arrays of 2^log_size elements. LIMIT if log_size is above the field's degree or
 * GF2N_FFT_MAX_LOG_SIZE, and UNSUPPORTED unless the field has a polynomial basis. Its tables grow
 * with log_size, not with the array. */
GF2N_API gf2n_status gf2n_fft_new(gf2n_fft **out, const gf2n_field *f, unsigned log_size);
GF2N_API void gf2n_fft_free(gf2n_fft *fft);

/* In place, from the coefficients of X_0, X_1 and so on to the values at shift + 0, shift + 1 and
 * so on; and back. The shift is one element, or NULL for 0. Neither allocates. */
GF2N_API void gf2n_fft_forward(const gf2n_fft *fft, void *data, const void *shift);
GF2N_API void gf2n_fft_inverse(const gf2n_fft *fft, void *data, const void *shift);

#ifdef __cplusplus
}
#endif

#endif
