/* Addition of packed arrays. It need not know where one element ends, so it skips the unpacking,
 * and serves every basis and backend. */
#ifndef GF2N_ARITH_ARRAY_ADD_H
#define GF2N_ARITH_ARRAY_ADD_H

#include "core/spec.h"
#include "isa/isa.h"

GF2N_INLINE void array_add(const gf2n_spec *spec, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                           size_t count) {
    const size_t size = element_size(spec);
    const size_t step = (size_t)8 * LANES;
    size_t at = 0;
    for (; at + step <= count * size; at += step)
        word_store(dst + at, 8, word_load(a + at, 8) ^ word_load(b + at, 8));
    for (; at < count * size; at++)
        dst[at] = a[at] ^ b[at];
    if (spec->degree % 8 != 0)
        for (size_t i = 1; i <= count; i++)
            dst[i * size - 1] &= (uint8_t)((1U << spec->degree % 8) - 1);
}

#endif
