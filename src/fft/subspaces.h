/* The mathematics of Lin, Chung and Han's additive FFT.
 *
 * Among linear points, those below 2^l are a subspace, and s_l is the polynomial that vanishes on
 * it. It is linear over GF(2): s_0(y) = y, and s_(l+1)(y) = s_l(y) (s_l(y) + S_l), where S_l is
 * s_l(2^l). Its derivative is the constant D_l = S_0 S_1 ... S_(l-1).
 *
 * With W_l = s_l / S_l, let X_i be the product of the W_l over the bits l of i. The transform takes
 * 2^t coefficients of the X_i to the values on a coset of 2^t points. For l from t - 1 down to 0,
 * in each run of 2^(l+1) entries whose first point is b, it does a butterfly on the two halves:
 *     low += W_l(b) * high;  high += low.
 */
#ifndef GF2N_FFT_SUBSPACES_H
#define GF2N_FFT_SUBSPACES_H

#include "base/pool.h"
#include "fft/points.h"

/* Packs s_l(2^j) and W_l(2^j) at l * bits + j, for j from l up, and 1 / S_l at l, in a field of any
 * size. `vanishing` must start with the points 2^j, which may be any independent elements. */
void gf2n_tabulate_subspaces(const gf2n_field *f, uint8_t *vanishing, uint8_t *twiddles,
                             uint8_t *inverses, size_t bits);

/* The same as symbols, for the codes. */
typedef struct gf2n_subspaces {
    unsigned bits;
    symbol derivatives[GF2N_MAX_POINT_BITS + 1]; /* D_l */
    symbol slopes[GF2N_MAX_POINT_BITS];          /* the derivative of W_l */
    symbol *twiddles;                            /* W_l(2^j) at l * bits + j */
    symbol vanishing[];                          /* s_l(2^j) likewise */
} gf2n_subspaces;

/* For linear points. NULL if there is no memory. */
const gf2n_subspaces *gf2n_subspaces_new(gf2n_pool *pool, const gf2n_points *points);

GF2N_INLINE symbol linear_value(const gf2n_subspaces *s, const symbol *table, unsigned level,
                                size_t point) {
    GF2N_REQUIRE(level < s->bits && point >> s->bits == 0);
    symbol sum = {0, 0};
    const symbol *images = table + (size_t)level * s->bits + level;
    for (point >>= level; point != 0; point &= point - 1)
        sum = symbol_sum(sum, images[lowest_bit(point)]);
    return sum;
}

/* s_l at a point. */
static inline symbol vanishing_at(const gf2n_subspaces *s, unsigned level, size_t point) {
    return linear_value(s, s->vanishing, level, point);
}

/* W_l at a point. */
static inline symbol twiddle_at(const gf2n_subspaces *s, unsigned level, size_t point) {
    return linear_value(s, s->twiddles, level, point);
}

#endif
