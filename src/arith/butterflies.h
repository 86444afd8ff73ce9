/* The additive FFT's butterflies on packed runs, as core/ops.h specifies them. */
#ifndef GF2N_ARITH_BUTTERFLIES_H
#define GF2N_ARITH_BUTTERFLIES_H

#include "arith/arithmetic.h"
#include "core/quad.h"

GF2N_INLINE void block_butterfly(const gf2n_spec *spec, word *low, word *high, const word *w,
                                 bool is_inverse) {
    word product[GF2N_WORDS];
    if (is_inverse)
        block_add(spec, high, high, low);
    block_mul(spec, product, high, w, FOR_THROUGHPUT);
    block_add(spec, low, low, product);
    if (!is_inverse)
        block_add(spec, high, high, low);
}

GF2N_INLINE void array_quad(const gf2n_spec *spec, uint8_t *runs, size_t size,
                            const uint8_t *twiddles, bool is_inverse) {
    word w[3][GF2N_WORDS];
    REQUIRE_WHOLE_BLOCKS(size / element_size(spec));
    GF2N_UNROLLED_FOR (size_t i = 0; i < 3; i++)
        block_broadcast(spec, w[i], twiddles + i * element_size(spec));
    for (uint8_t *p = runs; p < runs + size; p += block_size(spec)) {
        word x[4][GF2N_WORDS];
        GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++)
            block_load(spec, x[i], p + i * size);
        GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++) {
            const quad_turn turn = quad_turn_at(i, is_inverse);
            block_butterfly(spec, x[turn.low], x[turn.high], w[turn.twiddle], is_inverse);
        }
        GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++)
            block_store(spec, p + i * size, x[i]);
    }
}

#endif
