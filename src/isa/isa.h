/* The primitives that kernels are written in, for the instruction set that CMake names in
 * GF2N_ISA_HEADER.
 *
 * A `word` holds the same 64 bits of LANES different elements, and C's operators act on each lane.
 * So one kernel is scalar code where LANES is 1, and vector code elsewhere. A `wide` holds a
 * 128-bit carry-less product for each lane.
 *
 *   word_mul(a, b, bits)      the product, of operands that fit in `bits` bits
 *   word_sqr(a, bits)
 *   wide_xor, wide_low, wide_high
 *   word_from(value)          the value in every lane
 *   word_load(p, size)        LANES packed values of `size` bytes, at most 8; and word_store
 *   word_gather(p, stride)    LANES values of 8 bytes, `stride` bytes apart; and word_scatter
 *
 * No load or store touches a byte outside the span from its first value to its last.
 *
 * A vector instruction set's header supplies GF2N_VECTOR_BYTES; the vector types `word` and
 * `bytes`; GF2N_VECTOR_OPERAND, the asm constraint that reads and writes one; and the functions for
 * its roles in gf2n_add_isa. Except where they touch memory, most act on each 128 bits apart.
 *
 * SCALAR, which works on the first word of a vector:
 *   vector_mul_evens(a, b)         the carry-less product of the low words
 *   vector_swap_words(a)
 *
 * VECTOR, which works on whole vectors. It takes vector_mul_evens, the first three of PLANES, and:
 *   vector_mul_odds(a, b)          the carry-less product of the high words
 *   vector_evens(a, b)             a's low word and then b's
 *   vector_odds(a, b)              and their high words
 *   vector_load_packed, vector_store_packed    word_load and word_store, for under 8 bytes
 *   vector_gather, vector_scatter              word_gather and word_scatter
 *   strided_load(p, stride)        only above 128 bits: each 128 from an address of its own
 *   strided_store(p, stride, a)    in ascending order, so where they overlap the later one wins
 *
 * PLANES, on which byte_map.h and byte_lanes.h build:
 *   bytes_repeat(p)                the same 16 bytes from memory
 *   bytes_shuffle(table, index)    for indices below 16; those from 128 up give 0
 *   bytes_high_nibbles(a)
 *   bytes_zip_low(a, b, size)      a's and b's low halves, interleaved in pieces of 1, 4 or 8
 *   bytes_zip_high(a, b, size)     bytes; and their high halves
 *   bytes_min(a, b)
 *   bytes_top_bits(a)              an integer whose bit i is the top bit of byte i of the vector
 *   bytes_affine(a, matrix), bytes_affine_of_inverse(a, matrix), bytes_gfni_product(a, b)
 *                                  only with GFNI
 *   bytes_stream(p, a)             only if ISA_STREAMS: a store past the caches, to an aligned p
 *   finish_streaming()             orders those before later stores, as other threads see them
 *
 * For partial.h, 256-bit vectors also supply vector_of_halves(low, high).
 */
#ifndef GF2N_ISA_ISA_H
#define GF2N_ISA_ISA_H

#include "base/bytes.h"
#include "base/compiler.h"

#include GF2N_ISA_HEADER
#include "isa/abilities.h"
#include "isa/barrier.h"
#include "isa/partial.h"

#if GF2N_VECTOR_BYTES > 8 && !defined(GF2N_SCALAR)
#include "isa/vector_lanes.h"
#else
#include "isa/scalar_lanes.h"
#endif

GF2N_INLINE uint64_t word_lane(word a, unsigned lane) {
    uint64_t lanes[sizeof a / 8];
    memcpy(lanes, &a, sizeof a);
    return lanes[lane];
}

#endif
