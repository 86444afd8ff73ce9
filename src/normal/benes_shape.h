/* The shape of a Benes network, which can be set to any permutation of the bits of some words, and
 * then applies it in constant time. The count of words is a power of two, and at least 2.
 *
 * A stage pairs off all the bits, and has a switch for each pair that may swap it. The stages
 * mirror one another about a middle one. Each pair of a level's two stages leaves between them two
 * networks of half the size.
 *
 * The outer levels pair whole words, from half the count apart down to 2 apart. The usual network
 * goes on to pair bits within a word, at six operations a word. This one instead pairs each even
 * word with the next, rotated by 2^k - 1 places at its level k, which is seven for both words.
 *
 * The switches are stored stage after stage, as a mask for each pair of words.
 */
#ifndef GF2N_NORMAL_BENES_SHAPE_H
#define GF2N_NORMAL_BENES_SHAPE_H

#include "base/compiler.h"

enum { ROTATED_LEVELS = 6 }; /* the middle stage is as one more of these */

GF2N_INLINE unsigned outer_levels(unsigned words) {
    return (unsigned)(words > 2) + (words > 4) + (words > 8) + (words > 16) + (words > 32);
}

GF2N_INLINE unsigned stage_count(unsigned words) {
    return 2 * (outer_levels(words) + ROTATED_LEVELS) + 1;
}

/* Which of a stage's masks serves word i and its partner, which is a power of two away. */
GF2N_INLINE unsigned pair_of_word(unsigned i, unsigned distance) {
    return (i & (distance - 1)) | (i >> 1 & ~(distance - 1));
}

#endif
