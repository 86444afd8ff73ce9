/* Multiplication in a type II optimal normal basis, on the carry-less multiplier.
 *
 * With g^(2m+1) = 1, the basis is a permutation of the elements e_k = g^k + g^-k, for k = 1 to m,
 * and e_i e_j = e_(i+j) + e_(i-j). Read the permuted bits as a polynomial. The terms in i + j are
 * then its product with the other factor, and those in i - j its product with that factor reversed:
 * these are Fan and Hasan's two Toeplitz products. Since e_k = e_-k = e_(2m+1-k), half of each
 * product has to be reversed onto the other half.
 *
 * Bit k - 1 holds the coefficient of e_k. Arrays have room for the network's words.
 */
#ifndef GF2N_NORMAL_PRODUCT_H
#define GF2N_NORMAL_PRODUCT_H

#include "arith/bit_order.h"
#include "arith/product.h"
#include "normal/benes.h"

typedef struct normal_shape {
    gf2n_spec spec; /* its degree and words alone */
    unsigned benes_words;
    const uint64_t *switches;
} normal_shape;

/* A factor that many products can share. */
typedef struct normal_factor {
    word permuted[GF2N_WORDS], reversed[GF2N_WORDS];
} normal_factor;

GF2N_INLINE void permute_element(const normal_shape *shape, word *a, direction way) {
    GF2N_UNROLLED_FOR (unsigned i = shape->spec.words; i < shape->benes_words; i++)
        a[i] = word_from(0);
    permute_bits(a, shape->benes_words, shape->switches, way);
}

/* Takes the element in c->permuted. */
GF2N_INLINE void prepare_factor(const normal_shape *shape, normal_factor *c) {
    permute_element(shape, c->permuted, FORWARDS);
    reverse_bits(c->reversed, c->permuted, shape->spec.words);
}

/* Word i of a * x. */
GF2N_INLINE word word_doubled(const word *a, unsigned i) {
    return i > 0 ? a[i] << 1 | a[i - 1] >> 63 : a[0] << 1;
}

/* a = a * c, where a is permuted and stays so. */
GF2N_INLINE void permuted_mul(const normal_shape *shape, word *a, const normal_factor *c) {
    const unsigned w = shape->spec.words;
    const gf2n_spec layout = {.degree = 64 * w, .words = w};
    word room[2 * GF2N_WORDS + 1];
    word *sums = room + 1;            /* e_k is at bit k - 2 */
    word differences[2 * GF2N_WORDS]; /* e_k is at bit 64w - 1 + k */
    word backwards[GF2N_WORDS];       /* e_k is at bit 64w - k */
    room[0] = word_from(0);
    whole_product(&layout, sums, a, c->permuted);
    whole_product(&layout, differences, a, c->reversed);

    /* e_(2m+1-k) is at bit 2m - 1 - k of the sums, which is this far above its place in `backwards`
     * when counted from the word before them. */
    const unsigned offset = 2 * shape->spec.degree + 63 - 64 * w;
    const unsigned bit = offset % 64; /* odd, so never 0 */
    GF2N_UNROLLED_FOR (unsigned i = 0; i < w; i++) {
        const word *from = room + offset / 64 + i;
        backwards[i] = word_doubled(differences, i) ^ (from[0] >> bit | from[1] << (64 - bit));
    }
    reverse_bits(a, backwards, w);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < w; i++)
        a[i] ^= word_doubled(sums, i) ^ differences[w + i];
    a[w - 1] &= word_from(top_word_mask(&shape->spec));
}

/* a = a * c, from and to the normal basis. */
GF2N_INLINE void normal_mul(const normal_shape *shape, word *a, const normal_factor *c) {
    permute_element(shape, a, FORWARDS);
    permuted_mul(shape, a, c);
    permute_element(shape, a, BACKWARDS);
}

#endif
