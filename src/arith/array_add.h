/* Addition of packed arrays, of any count. It need not know where one element ends, so it skips
 * the unpacking, and serves every basis and backend. */
#ifndef GF2N_ARITH_ARRAY_ADD_H
#define GF2N_ARITH_ARRAY_ADD_H

#include "core/spec.h"
#include "isa/isa.h"

GF2N_INLINE word sum_at(const uint8_t *a, const uint8_t *b, size_t at) {
    return word_load(a + at, 8) ^ word_load(b + at, 8);
}

GF2N_INLINE void add_bytes(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t size,
                           word mask) {
    const size_t step = (size_t)8 * LANES;
    if (size < step && LANES > 1) {
        word_store_ends(dst, size, (word_load_ends(a, size) ^ word_load_ends(b, size)) & mask);
    } else if (size < step) {
        word_store(dst, size, (word_load(a, size) ^ word_load(b, size)) & mask);
    } else { /* the last step overlaps the one before it, so it is worked out first */
        const size_t last = size - step;
        const word ending = sum_at(a, b, last) & mask;
        size_t at = 0;
        for (; at + step < last; at += 2 * step) {
            word_store(dst + at, 8, sum_at(a, b, at) & mask);
            word_store(dst + at + step, 8, sum_at(a, b, at + step) & mask);
        }
        if (at < last)
            word_store(dst + at, 8, sum_at(a, b, at) & mask);
        word_store(dst + last, 8, ending);
    }
}

GF2N_INLINE void array_add(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                           size_t count) {
    /* For each size of element that tiles a word, the first bit of every one. */
    static const uint64_t first_bits[] = {
        [1] = 0x0101010101010101, [2] = 0x0001000100010001, [4] = 0x0000000100000001, [8] = 1};
    const size_t size = element_size(spec);
    const unsigned stray_bits = (0 - spec->degree) % 8;
    const bool tiles = size <= 8 && first_bits[size] != 0;
    const uint64_t mask =
        tiles ? first_bits[size] * (UINT64_MAX >> (64 - spec->degree) % 64) : UINT64_MAX;
    add_bytes(dst, a, b, count * size, word_from(mask));
    for (size_t i = 0; !tiles && stray_bits > 0 && 2 * i < count; i++) { /* from both ends */
        dst[(i + 1) * size - 1] &= (uint8_t)(0xFF >> stray_bits);
        dst[(count - i) * size - 1] &= (uint8_t)(0xFF >> stray_bits);
    }
}

#endif
