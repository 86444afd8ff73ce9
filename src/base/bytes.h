/* Little-endian, unaligned access to packed elements. */
#ifndef GF2N_BASE_BYTES_H
#define GF2N_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define GF2N_LITTLE_ENDIAN 1
#else
#define GF2N_LITTLE_ENDIAN 0
#endif

/* One machine load of 1, 2, 4 or 8 bytes. */
GF2N_INLINE uint64_t load_piece(const uint8_t *p, size_t size) {
    uint64_t value = 0;
    if (GF2N_LITTLE_ENDIAN) {
        memcpy(&value, p, size);
        return value;
    }
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i++)
        value |= (uint64_t)p[i] << 8 * i;
    return value;
}

GF2N_INLINE void store_piece(uint8_t *p, size_t size, uint64_t value) {
    if (GF2N_LITTLE_ENDIAN) {
        memcpy(p, &value, size);
        return;
    }
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i++)
        p[i] = (uint8_t)(value >> 8 * i);
}

/* Up to 8 bytes. An odd-sized memcpy would go through the stack and stall the load behind it. */
GF2N_INLINE uint64_t load_le(const uint8_t *p, size_t size) {
    if (size == 8)
        return load_piece(p, 8);
    uint64_t value = 0;
    if (size & 4)
        value = load_piece(p, 4);
    if (size & 2)
        value |= load_piece(p + (size & 4), 2) << 8 * (size & 4);
    if (size & 1)
        value |= load_piece(p + (size & 6), 1) << 8 * (size & 6);
    return value;
}

GF2N_INLINE void store_le(uint8_t *p, size_t size, uint64_t value) {
    if (size == 8)
        store_piece(p, 8, value);
    if (size & 4)
        store_piece(p, 4, value);
    if (size & 2)
        store_piece(p + (size & 4), 2, value >> 8 * (size & 4));
    if (size & 1)
        store_piece(p + (size & 6), 1, value >> 8 * (size & 6));
}

/* The first address in the block that is a multiple of the alignment. */
static inline uint8_t *aligned_within(uint8_t *block, size_t alignment) {
    return block + (0 - (uintptr_t)block) % alignment;
}

#endif
