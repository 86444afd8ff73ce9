/* Moving the bits of a block about, in constant time. */
#ifndef GF2N_KERNEL_NETWORK_H
#define GF2N_KERNEL_NETWORK_H

#include "base/network.h"
#include "base/run_time.h"
#include "isa/isa.h"

GF2N_INLINE void swap_where(word *a, word *b, uint64_t mask) {
    const word differing = (*a ^ *b) & word_from(mask);
    *a ^= differing;
    *b ^= differing;
}

GF2N_INLINE void outer_stage(word *x, unsigned words, const uint64_t *masks, unsigned distance) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < words; i++)
        if ((i & distance) == 0)
            swap_where(&x[i], &x[i + distance], masks[pair_of_word(i, distance)]);
}

/* Rotates the odd words on, from where the stage before left them. */
GF2N_INLINE void rotated_stage(word *x, unsigned words, const uint64_t *masks, unsigned places) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < words; i += 2) {
        if (places != 0)
            x[i + 1] = x[i + 1] >> places | x[i + 1] << (64 - places) % 64;
        swap_where(&x[i], &x[i + 1], masks[i / 2]);
    }
}

typedef enum direction { FORWARDS, BACKWARDS } direction;

/* Sends x through the network of base/network.h. Going backwards undoes it. */
GF2N_INLINE void permute_bits(word *x, unsigned words, const uint64_t *switches, direction way) {
    const unsigned outer = outer_levels(words);
    const ptrdiff_t step = way == FORWARDS ? words / 2 : -(ptrdiff_t)(words / 2);
    ptrdiff_t at = way == FORWARDS ? 0 : (stage_count(words) - 1) * (words / 2);
    GF2N_UNROLLED_FOR (unsigned level = 0; level < outer; level++, at += step)
        outer_stage(x, words, switches + at, words / 2 >> level);

#define ROTATED_STAGE(places) rotated_stage(x, words, switches + at, (places)&63), at += step
    ROTATED_STAGE(0);
    ROTATED_STAGE(1), ROTATED_STAGE(2), ROTATED_STAGE(4);
    ROTATED_STAGE(8), ROTATED_STAGE(16), ROTATED_STAGE(32);
    ROTATED_STAGE(-32), ROTATED_STAGE(-16), ROTATED_STAGE(-8);
    ROTATED_STAGE(-4), ROTATED_STAGE(-2), ROTATED_STAGE(-1);
#undef ROTATED_STAGE

    GF2N_UNROLLED_FOR (unsigned level = 0; level < outer; level++, at += step)
        outer_stage(x, words, switches + at, 2U << level);
}

GF2N_INLINE word swap_neighbours(word a, unsigned width, uint64_t low_ones) {
    return (a >> width & word_from(low_ones)) | (a & word_from(low_ones)) << width;
}

GF2N_INLINE word word_reversed(word a) {
#if LANES > 1
    static const uint8_t bytes_reversed[] = {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8};
    static const uint8_t nibble_reversed[] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    const bytes nibbles = bytes_repeat(nibble_reversed);
    const bytes b = bytes_shuffle((bytes)a, bytes_repeat(bytes_reversed));
    return (word)(bytes_shuffle((bytes)((word)nibbles << 4), b & 15) |
                  bytes_shuffle(nibbles, bytes_high_nibbles(b)));
#else
    a = swap_neighbours(a, 1, 0x5555555555555555);
    a = swap_neighbours(a, 2, 0x3333333333333333);
    a = swap_neighbours(a, 4, 0x0F0F0F0F0F0F0F0F);
    a = swap_neighbours(a, 8, 0x00FF00FF00FF00FF);
    a = swap_neighbours(a, 16, 0x0000FFFF0000FFFF);
    return a >> 32 | a << 32;
#endif
}

/* All 64w bits, into another array. */
GF2N_INLINE void reverse_bits(word *r, const word *a, size_t w) {
    GF2N_UNROLLED_FOR (size_t i = 0; i < w; i++)
        r[w - 1 - i] = word_reversed(a[i]);
}

#endif
