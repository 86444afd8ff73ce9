/* A linear map from bytes to bytes, applied to a whole vector in constant time.
 *
 *   byte_map_from(columns)      byte i of `columns` is the image of bit i
 *   byte_map_apply(map, x)
 *   byte_map_term(map, x, i)    one of the BYTE_MAP_TERMS vectors whose sum that is
 */
#ifndef GF2N_ISA_BYTE_MAP_H
#define GF2N_ISA_BYTE_MAP_H

#include "base/bytes.h"
#include "base/compiler.h"

#include GF2N_ISA_HEADER
#include "isa/abilities.h"
#include "isa/barrier.h"
#include "isa/partial.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)

#if GF2N_VECTOR_BYTES == 8

/* In plain C, an integer multiplication puts a bit's image in each byte that has that bit set. */
typedef uint64_t bytes;
enum { BYTE_MAP_TERMS = 8 };

typedef struct byte_map {
    uint8_t images[8];
} byte_map;

GF2N_INLINE byte_map byte_map_from(uint64_t columns) {
    byte_map map;
    store_le(map.images, 8, columns);
    return map;
}

GF2N_INLINE bytes byte_map_term(const byte_map *map, bytes x, size_t bit) {
    return (x >> bit & EVERY_BYTE) * map->images[bit];
}

#elif defined(GF2N_ISA_HAS_GFNI)

/* GFNI takes the matrix by rows, last row first. */
typedef uint64_t byte_map;
enum { BYTE_MAP_TERMS = 1 };

GF2N_INLINE byte_map byte_map_from(uint64_t columns) {
    /* Transposes by swapping the off-diagonal quarters of ever larger squares. */
    static const uint64_t quarters[] = {0x00AA00AA00AA00AA, 0x0000CCCC0000CCCC, 0x00000000F0F0F0F0};
    GF2N_UNROLLED_FOR (unsigned level = 0; level < 3; level++) {
        const uint64_t moved = (columns ^ columns >> (7 << level)) & quarters[level];
        columns ^= moved ^ moved << (7 << level);
    }
    return __builtin_bswap64(columns);
}

GF2N_INLINE word byte_map_matrix(const byte_map *map) {
    word matrix = (word){0} + *map;
#ifdef __clang__ /* some versions encode the wrong offset if they fold the broadcast into GFNI */
    GF2N_VECTOR_BARRIER(matrix);
#endif
    return matrix;
}

GF2N_INLINE bytes byte_map_term(const byte_map *map, bytes x, size_t term GF2N_UNUSED) {
    return bytes_affine(x, byte_map_matrix(map));
}

#else

/* The images of the 16 values of each nibble, which a shuffle looks up. */
typedef struct byte_map {
    uint8_t nibbles[2][16];
} byte_map;
enum { BYTE_MAP_TERMS = 2 };

GF2N_INLINE byte_map byte_map_from(uint64_t columns) {
    byte_map map;
    GF2N_UNROLLED_FOR (unsigned nibble = 0; nibble < 2; nibble++, columns >>= 32) {
        const uint64_t first_eight = (columns & 0xFF) * UINT64_C(0x0100010001000100) ^
                                     (columns >> 8 & 0xFF) * UINT64_C(0x0101000001010000) ^
                                     (columns >> 16 & 0xFF) * UINT64_C(0x0101010100000000);
        store_le(map.nibbles[nibble], 8, first_eight);
        store_le(map.nibbles[nibble] + 8, 8, first_eight ^ (columns >> 24 & 0xFF) * EVERY_BYTE);
    }
    return map;
}

GF2N_INLINE bytes byte_map_term(const byte_map *map, bytes x, size_t nibble) {
    return bytes_shuffle(bytes_repeat(map->nibbles[nibble]),
                         nibble == 0 ? x & 15 : bytes_high_nibbles(x));
}

#endif

GF2N_INLINE bytes byte_map_apply(const byte_map *map, bytes x) {
    bytes sum = {0};
    GF2N_UNROLLED_FOR (size_t term = 0; term < BYTE_MAP_TERMS; term++)
        sum ^= byte_map_term(map, x, term);
    return sum;
}

#endif
