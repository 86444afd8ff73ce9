/* GF(2^8) by direct computation in plain C: shift and add, on the eight bytes of a word at once. */
#ifndef GF2N_KERNEL_BYTE_DIRECT_H
#define GF2N_KERNEL_BYTE_DIRECT_H

#include "base/byte_field.h"
#include "isa/byte_lanes.h"

typedef struct byte_field {
    bytes tail;            /* x^8, in every byte */
    byte_map squarings[3]; /* 1, 2 and 4 of them */
} byte_field;

static inline void byte_field_prepare(byte_field *k, unsigned modulus) {
    k->tail = (modulus & 0xFF) * EVERY_BYTE;
    k->squarings[0] = byte_map_from(evaluation_columns(modulus, 1 << 2));
    k->squarings[1] = byte_map_from(evaluation_columns(modulus, 1 << 4));
    k->squarings[2] = byte_map_from(
        evaluation_columns(modulus, byte_product(modulus, modulus & 0xFF, modulus & 0xFF)));
}

/* All ones in each byte that has this bit set. */
GF2N_INLINE bytes where_bit(bytes a, unsigned bit) {
    const bytes ones = a >> bit & EVERY_BYTE;
    return (ones << 8) - ones;
}

GF2N_INLINE bytes times_x(bytes tail, bytes a) {
    return (a & ~TOP_BITS) << 1 ^ (where_bit(a, 7) & tail);
}

GF2N_INLINE bytes bytes_product(const byte_field *k, bytes a, bytes b) {
    bytes product = 0;
    GF2N_UNROLLED_FOR (unsigned bit = 0; bit < 8; bit++, a = times_x(k->tail, a))
        product ^= a & where_bit(b, bit);
    return product;
}

/* a^254, in which each run of squarings is one linear map. */
GF2N_INLINE bytes bytes_inverse(const byte_field *k, bytes a) {
    const bytes a2 = byte_map_apply(&k->squarings[0], a);
    const bytes a3 = bytes_product(k, a2, a);
    const bytes a12 = byte_map_apply(&k->squarings[1], a3);
    const bytes a14 = bytes_product(k, a2, a12);
    const bytes a15 = bytes_product(k, a3, a12);
    return bytes_product(k, a14, byte_map_apply(&k->squarings[2], a15));
}

GF2N_INLINE bytes bytes_quotient(const byte_field *k, bytes a, bytes b) {
    return bytes_product(k, a, bytes_inverse(k, b));
}

#endif
