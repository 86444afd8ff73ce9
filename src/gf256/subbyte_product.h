/* Products in the fields below degree 8, a whole vector of bytes at once.
 *
 * The carry-less multiplier would take these one to a word. Shifting and adding takes n rounds, but
 * on eight times as many. Everything is moved to the top of its byte, where the bit that decides a
 * round is the sign, and where stray bits fall off.
 */
#ifndef GF2N_GF256_SUBBYTE_PRODUCT_H
#define GF2N_GF256_SUBBYTE_PRODUCT_H

#include "core/spec.h"
#include "isa/byte_lanes.h"

typedef int8_t signed_bytes __attribute__((vector_size(GF2N_VECTOR_BYTES)));

GF2N_INLINE bytes where_top_bit_is_set(bytes a) {
    return (bytes)((signed_bytes)a < 0);
}

GF2N_INLINE bytes load_at_top(const uint8_t *p, unsigned spare_bits) {
    return (bytes)((word)bytes_load(p) << spare_bits) & (uint8_t)(0xFF << spare_bits);
}

static size_t multiply_subbytes(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a,
                                const uint8_t *b, size_t count) {
    const unsigned n = spec->degree;
    const bytes tail = (bytes){0} + (uint8_t)(spec->modulus_tail.words[0] << (8 - n));
    size_t at = 0;
    for (; at + sizeof(bytes) <= count; at += sizeof(bytes)) {
        const bytes x = load_at_top(a + at, 8 - n);
        bytes y = load_at_top(b + at, 8 - n);
        bytes r = x & where_top_bit_is_set(y);
        for (unsigned round = 1; round < n; round++) {
            y += y;
            r = ((r + r) ^ (x & where_top_bit_is_set(y))) ^ (tail & where_top_bit_is_set(r));
        }
        bytes_store(dst + at, (bytes)((word)r >> (8 - n)));
    }
    return at;
}

#endif
