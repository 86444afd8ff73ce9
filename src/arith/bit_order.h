/* Fixed rearrangements of the bits of each lane, in constant time. */
#ifndef GF2N_ARITH_BIT_ORDER_H
#define GF2N_ARITH_BIT_ORDER_H

#include "isa/isa.h"

/* Moves bit 2i to bit i, and drops the odd bits. */
GF2N_INLINE word even_bits(word a, unsigned bits) {
    a &= UINT64_MAX / 3;
    GF2N_UNROLLED_FOR (unsigned level = 0; level < 5; level++) {
        const unsigned width = 2U << level;
        if (width < bits)
            a = (a | a >> width / 2) & UINT64_MAX / ((UINT64_C(1) << width) + 1);
    }
    return a;
}

GF2N_INLINE word swap_neighbours(word a, unsigned width, uint64_t low_ones) {
    return (a >> width & word_from(low_ones)) | (a & word_from(low_ones)) << width;
}

GF2N_INLINE word word_bytes_reversed(word a) {
#if LANES > 1
    static const uint8_t order[] = {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8};
    return (word)bytes_shuffle((bytes)a, bytes_repeat(order));
#else
    a = swap_neighbours(a, 8, 0x00FF00FF00FF00FF);
    a = swap_neighbours(a, 16, 0x0000FFFF0000FFFF);
    return a >> 32 | a << 32;
#endif
}

GF2N_INLINE word word_reversed(word a) {
#if LANES > 1
    static const uint8_t nibble_reversed[] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    const bytes nibbles = bytes_repeat(nibble_reversed);
    const bytes b = (bytes)word_bytes_reversed(a);
    return (word)(bytes_shuffle((bytes)((word)nibbles << 4), b & 15) |
                  bytes_shuffle(nibbles, bytes_high_nibbles(b)));
#else
    a = swap_neighbours(a, 1, 0x5555555555555555);
    a = swap_neighbours(a, 2, 0x3333333333333333);
    return word_bytes_reversed(swap_neighbours(a, 4, 0x0F0F0F0F0F0F0F0F));
#endif
}

/* All 64w bits, into another array. */
GF2N_INLINE void reverse_bits(word *r, const word *a, size_t w) {
    GF2N_UNROLLED_FOR (size_t i = 0; i < w; i++)
        r[w - 1 - i] = word_reversed(a[i]);
}

#endif
