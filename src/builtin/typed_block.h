/* Typed elements in the kernels' registers. */
#ifndef GF2N_BUILTIN_TYPED_BLOCK_H
#define GF2N_BUILTIN_TYPED_BLOCK_H

#include "arith/arithmetic.h"
#include "builtin/typed_ops.h"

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

GF2N_INLINE TYPED_BINARY(multiply_typed) {
    word x[GF2N_WORDS];
    word y[GF2N_WORDS];
    block_from_typed(x, OPERAND(a));
    block_from_typed(y, OPERAND(b));
    /* A caller may have just tested the CPU, and no product must be moved above that test. */
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        GF2N_VECTOR_BARRIER(x[i]);
    block_mul(SPEC, x, x, y, FOR_THROUGHPUT);
#if defined(__clang__) && GF2N_WORDS > 2 /* which would finish in the integer registers */
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        GF2N_VECTOR_BARRIER(x[i]);
#endif
    RETURN_ELEMENT(typed_from_block(x));
}

#endif
