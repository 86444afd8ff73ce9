/* Products in the fields below degree 8, a whole vector of bytes at once.
 *
 * The carry-less multiplier would take these one to a word. Shifting and adding takes n rounds, but
 * on eight times as many. Everything is moved to the top of its byte, where the bit that decides a
 * round is the sign, and where stray bits fall off.
 */
#ifndef GF2N_GF256_SUBBYTE_PRODUCT_H
#define GF2N_GF256_SUBBYTE_PRODUCT_H

#include "isa/byte_lanes.h"

typedef int8_t signed_bytes __attribute__((vector_size(GF2N_VECTOR_BYTES)));

GF2N_INLINE bytes where_top_bit_is_set(bytes a) {
    return (bytes)((signed_bytes)a < 0);
}

GF2N_INLINE bytes moved_to_top(bytes a, unsigned spare_bits) {
    return (bytes)((word)a << spare_bits) & (uint8_t)(0xFF << spare_bits);
}

GF2N_INLINE bytes subbyte_product(unsigned n, unsigned modulus, bytes a, bytes b) {
    const bytes tail = (bytes){0} + (uint8_t)(modulus << (8 - n));
    const bytes x = moved_to_top(a, 8 - n);
    bytes y = moved_to_top(b, 8 - n);
    bytes r = x & where_top_bit_is_set(y);
    for (unsigned round = 1; round < n; round++) {
        y += y;
        r = ((r + r) ^ (x & where_top_bit_is_set(y))) ^ (tail & where_top_bit_is_set(r));
    }
    return (bytes)((word)r >> (8 - n));
}

#endif
