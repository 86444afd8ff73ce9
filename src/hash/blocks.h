/* The primitives of the hash kernel. A `blocks` holds whole 16-byte blocks as they lie in memory:
 * as many as fit a vector, or one in plain C. Each function treats every block apart. */
#ifndef GF2N_HASH_BLOCKS_H
#define GF2N_HASH_BLOCKS_H

#include "arith/bit_order.h"

#if LANES > 1

typedef word blocks;

GF2N_INLINE blocks blocks_of(uint64_t low, uint64_t high) {
    return vector_evens(word_from(low), word_from(high));
}

GF2N_INLINE blocks blocks_load(const uint8_t *p) {
    return word_load(p, 8);
}

/* One block in the first place, and zeros in the others. */
GF2N_INLINE blocks blocks_load_block(const uint8_t *p) {
    return (word)bytes_repeat(p) & (word){UINT64_MAX, UINT64_MAX};
}

/* The bytes past `size` are zero. */
GF2N_INLINE blocks blocks_load_first(const uint8_t *p, size_t size) {
    return word_load_first(p, size);
}

GF2N_INLINE void blocks_store_first(uint8_t *p, size_t size, blocks a) {
    memcpy(p, &a, size);
}

/* The same block in every place. */
GF2N_INLINE blocks blocks_repeat(const uint8_t *p) {
    return (word)bytes_repeat(p);
}

GF2N_INLINE blocks blocks_xor(blocks a, blocks b) {
    return a ^ b;
}

GF2N_INLINE blocks blocks_mul_lows(blocks a, blocks b) {
    return vector_mul_evens(a, b);
}

GF2N_INLINE blocks blocks_mul_highs(blocks a, blocks b) {
    return vector_mul_odds(a, b);
}

GF2N_INLINE blocks blocks_swap_words(blocks a) {
    static const uint8_t order[] = {8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7};
    return (word)bytes_shuffle((bytes)a, bytes_repeat(order));
}

GF2N_INLINE blocks blocks_reverse_bytes(blocks a) {
    static const uint8_t order[] = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    return (word)bytes_shuffle((bytes)a, bytes_repeat(order));
}

/* The sum of all the blocks in the first place, and zeros in the others. */
GF2N_INLINE blocks blocks_total(blocks a) {
#if LANES == 8
    a ^= (word){a[4], a[5], a[6], a[7], a[0], a[1], a[2], a[3]};
    a ^= (word){a[2], a[3], a[0], a[1], a[6], a[7], a[4], a[5]};
#elif LANES == 4
    a ^= (word){a[2], a[3], a[0], a[1]};
#endif
    return a & (word){UINT64_MAX, UINT64_MAX};
}

#else

typedef wide blocks;

GF2N_INLINE blocks blocks_of(uint64_t low, uint64_t high) {
    return (wide){low, high};
}

GF2N_INLINE blocks blocks_load_first(const uint8_t *p, size_t size) {
    return (wide){word_load_within(p, size, 0), word_load_within(p, size, 1)};
}

GF2N_INLINE blocks blocks_load(const uint8_t *p) {
    return blocks_load_first(p, sizeof(blocks));
}

GF2N_INLINE blocks blocks_load_block(const uint8_t *p) {
    return blocks_load(p);
}

GF2N_INLINE void blocks_store_first(uint8_t *p, size_t size GF2N_UNUSED, blocks a) {
    word_store(p, 8, a.low);
    word_store(p + 8, 8, a.high);
}

GF2N_INLINE blocks blocks_repeat(const uint8_t *p) {
    return blocks_load(p);
}

GF2N_INLINE blocks blocks_xor(blocks a, blocks b) {
    return wide_xor(a, b);
}

GF2N_INLINE blocks blocks_mul_lows(blocks a, blocks b) {
    return word_mul(a.low, b.low, 64);
}

GF2N_INLINE blocks blocks_mul_highs(blocks a, blocks b) {
    return word_mul(a.high, b.high, 64);
}

GF2N_INLINE blocks blocks_swap_words(blocks a) {
    return (wide){a.high, a.low};
}

GF2N_INLINE blocks blocks_reverse_bytes(blocks a) {
    return (wide){word_bytes_reversed(a.high), word_bytes_reversed(a.low)};
}

GF2N_INLINE blocks blocks_total(blocks a) {
    return a;
}

#endif

#endif
