/* The 16-bit code of Leopard, as klauspost/reedsolomon writes it.
 *
 * Its elements are coordinates in a Cantor basis, and integers name points by the same coordinates.
 * With M = 2^t the least power of two that is at least m, the parity is on the first m points and
 * the data starts at M. The parity is the sum of the polynomials that take the data's values on
 * each coset of M. By product.h, that is a Cauchy matrix whose sources weigh s_t(point) / D_t.
 */
#ifndef GF2N_ERASURE_LEOPARD_H
#define GF2N_ERASURE_LEOPARD_H

#include "erasure/code.h"

/* For m up to 2^15. */
gf2n_layout gf2n_leopard_layout(size_t k, size_t m);

/* Sets the points' values and the weights, in the default GF(2^16). Returns false if there is no
 * memory. */
bool gf2n_describe_leopard(gf2n_cauchy *matrix, gf2n_pool *pool);

/* In place, on packed elements. */
void gf2n_to_leopard_basis(uint8_t *elements, size_t count);

/* outputs[i] += factors[i] * source. */
void gf2n_leopard_add_multiples(const gf2n_rows *rows, gf2n_regions outputs, const uint8_t *factors,
                                size_t count, const uint8_t *source, size_t size);

#endif
