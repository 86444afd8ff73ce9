/* The transform of subspaces.h on one array, in a field of any size.
 *
 * It goes depth first, down to leaves that fit the nearest cache. In the last levels the
 * runs are shorter than a vector. So for those a leaf is transposed: the low bits of an index,
 * reversed, become its high bits. Their runs are then long, with a twiddle for each place.
 *
 * A leaf's twiddles lie in one array. Those of a level start at the index that is their count.
 */
#ifndef GF2N_FFT_ARRAY_H
#define GF2N_FFT_ARRAY_H

#include <gf2n/fft.h>

#include "fft/subspaces.h"

enum { LEAF_SIZE = 4096, MAX_SHORT_LEVELS = 6 };

_Static_assert(LEAF_SIZE >> 2 * MAX_SHORT_LEVELS < 4, "half of a leaf's levels are short");

struct gf2n_fft {
    const gf2n_field *field;
    unsigned levels;
    unsigned leaf_levels, short_levels;
    /* As gf2n_tabulate_subspaces gives them. */
    uint8_t *vanishing, *twiddles, *inverses;
    /* The twiddles of the first leaf. Then, for each bit above a leaf's, what the next leaf adds to
     * them if that is its lowest bit. */
    uint8_t *leaf_twiddles;
    gf2n_pool pool; /* of one that a user made */
};

static inline const uint8_t *twiddle_of_bit(const gf2n_fft *fft, unsigned level, unsigned bit) {
    return fft->twiddles + ((size_t)level * fft->levels + bit) * fft->field->element_size;
}

/* The points 2^j are these packed elements, or if that is NULL, those with one bit. Returns false
 * if there is no memory. */
bool gf2n_fft_init(gf2n_fft *fft, gf2n_pool *pool, const gf2n_field *f, const uint8_t *basis,
                   unsigned levels);

#endif
