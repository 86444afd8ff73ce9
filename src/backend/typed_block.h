/* Moves a typed element into and out of the kernels' registers. */
#ifndef GF2N_BACKEND_TYPED_BLOCK_H
#define GF2N_BACKEND_TYPED_BLOCK_H

#include "backend/typed_ops.h"
#include "kernel/block.h"

GF2N_INLINE void block_from_typed(word *r, const typed_element *a) {
    uint64_t words[GF2N_WORDS];
    typed_to_words(words, a);
    block_from_words(SPEC, r, words);
}

GF2N_INLINE typed_element typed_from_block(const word *a) {
    uint64_t words[GF2N_WORDS];
    block_lane_to_words(SPEC, words, a, 0);
    return typed_from_words(words);
}

#endif
