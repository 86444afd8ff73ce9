/* The butterflies of subspaces.h, or their inverses, on packed elements of any field. */
#ifndef GF2N_FFT_BUTTERFLIES_H
#define GF2N_FFT_BUTTERFLIES_H

#include "core/ops.h"

typedef struct gf2n_butterflies {
    const gf2n_field *field;
    bool is_inverse;
    bool has_public_twiddles; /* so the product is left out where one is zero */
} gf2n_butterflies;

/* On two runs of `count` elements with one twiddle, and on the four of core/quad.h with three. */
void gf2n_do_pair(gf2n_butterflies b, uint8_t *runs, size_t count, const uint8_t *twiddle);
void gf2n_do_quad(gf2n_butterflies b, uint8_t *runs, size_t count, const uint8_t *twiddles);

static inline size_t reversed_bits(size_t point, unsigned bits) {
    size_t place = 0;
    for (unsigned i = 0; i < bits; i++, point >>= 1)
        place = place << 1 | (point & 1);
    return place;
}

/* On each two runs of `half` among `count` elements, with a twiddle for each place in a run. That
 * is how a level looks once the entries are in the order of their points' reversed bits. The spare
 * room holds one run. */
void gf2n_do_reversed_level(gf2n_butterflies b, uint8_t *values, size_t count, size_t half,
                            const uint8_t *twiddles, uint8_t *spare);

/* Twiddles are linear in their points. This doubles a table of them, given that of one more bit. */
void gf2n_double_twiddles(const gf2n_field *f, uint8_t *table, size_t count, const uint8_t *next);

#endif
