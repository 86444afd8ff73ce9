/* Moves the first 0 to GF2N_VECTOR_BYTES bytes of a vector, and touches no memory past them. This
 * is how kernels take the end of an array.
 *
 *   word_load_first(p, size)       the other bytes are zero
 *   word_store_first(p, size, a)
 *
 * Without masks they go in pieces, by branches on the size alone. These two are then quicker, for
 * work that treats every element alike, where elements are 1, 2 or 4 bytes and size is not 0:
 *
 *   word_load_ends(p, size)        the first and the last piece, which may overlap, side by side
 *   word_store_ends(p, size, a)    puts them back
 */
#ifndef GF2N_ISA_PARTIAL_H
#define GF2N_ISA_PARTIAL_H

#include "base/bytes.h"

#include GF2N_ISA_HEADER
#include "isa/abilities.h"

#if GF2N_VECTOR_BYTES == 8

GF2N_INLINE word word_load_first(const uint8_t *p, size_t size) {
    return load_le(p, size);
}

GF2N_INLINE void word_store_first(uint8_t *p, size_t size, word a) {
    store_le(p, size, a);
}

#elif !ISA_MASKS_BYTES

typedef uint64_t two_words __attribute__((vector_size(16)));

/* The second word travels as the last 8 bytes, which overlap the first. */
GF2N_INLINE two_words load_up_to_16(const uint8_t *p, size_t size) {
    if (size <= 8)
        return (two_words){load_le(p, size), 0};
    return (two_words){load_le(p, 8), load_le(p + size - 8, 8) >> 8 * (16 - size)};
}

GF2N_INLINE void store_up_to_16(uint8_t *p, size_t size, two_words a) {
    if (size > 8)
        store_le(p + size - 8, 8, a[1] << 8 * (16 - size));
    store_le(p, GF2N_MIN(size, 8), a[0]);
}

GF2N_INLINE word word_load_first(const uint8_t *p, size_t size) {
#if GF2N_VECTOR_BYTES == 16
    return load_up_to_16(p, size);
#else
    if (size < 16)
        return vector_of_halves(load_up_to_16(p, size), (two_words){0});
    two_words low;
    memcpy(&low, p, 16);
    return vector_of_halves(low, load_up_to_16(p + 16, size - 16));
#endif
}

GF2N_INLINE void word_store_first(uint8_t *p, size_t size, word a) {
    two_words last = {a[0], a[1]};
#if GF2N_VECTOR_BYTES == 32
    if (size >= 16) {
        memcpy(p, &last, 16);
        p += 16;
        size -= 16;
        last = (two_words){a[2], a[3]};
    }
#endif
    store_up_to_16(p, size, last);
}

GF2N_INLINE two_words load_ends(const uint8_t *p, size_t size, size_t piece) {
    return (two_words){load_piece(p, piece), load_piece(p + size - piece, piece)};
}

GF2N_INLINE void store_ends(uint8_t *p, size_t size, size_t piece, word a) {
    store_piece(p, piece, a[0]);
    store_piece(p + size - piece, piece, a[1]);
}

GF2N_INLINE word word_load_ends(const uint8_t *p, size_t size) {
    two_words low;
#if GF2N_VECTOR_BYTES == 32
    if (size >= 16) {
        two_words high;
        memcpy(&low, p, 16);
        memcpy(&high, p + size - 16, 16);
        return vector_of_halves(low, high);
    }
#endif
    if (size >= 4)
        low = size >= 8 ? load_ends(p, size, 8) : load_ends(p, size, 4);
    else
        low = size >= 2 ? load_ends(p, size, 2) : load_ends(p, size, 1);
#if GF2N_VECTOR_BYTES == 32
    return vector_of_halves(low, low);
#else
    return low;
#endif
}

GF2N_INLINE void word_store_ends(uint8_t *p, size_t size, word a) {
#if GF2N_VECTOR_BYTES == 32
    if (size >= 16) {
        const two_words halves[2] = {{a[0], a[1]}, {a[2], a[3]}};
        memcpy(p, &halves[0], 16);
        memcpy(p + size - 16, &halves[1], 16);
        return;
    }
#endif
    if (size >= 8)
        store_ends(p, size, 8, a);
    else if (size >= 4)
        store_ends(p, size, 4, a);
    else if (size >= 2)
        store_ends(p, size, 2, a);
    else
        store_ends(p, size, 1, a);
}

#endif

#if GF2N_VECTOR_BYTES == 8 || ISA_MASKS_BYTES
#define word_load_ends word_load_first
#define word_store_ends word_store_first
#endif

/* Vector i of a run of `size` bytes, which may end within it or before it. */
GF2N_INLINE word word_load_within(const uint8_t *p, size_t size, size_t i) {
    const size_t at = GF2N_MIN(i * sizeof(word), size);
    return word_load_first(p + at, GF2N_MIN(size - at, sizeof(word)));
}

GF2N_INLINE void word_store_within(uint8_t *p, size_t size, size_t i, word a) {
    const size_t at = GF2N_MIN(i * sizeof(word), size);
    word_store_first(p + at, GF2N_MIN(size - at, sizeof(word)), a);
}

#endif
