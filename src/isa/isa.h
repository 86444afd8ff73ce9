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
 * A vector instruction set supplies the vector_ functions that vector_lanes.h lists. One for which
 * CMake defines GF2N_ONE_LANE uses the same instructions on one element at a time.
 */
#ifndef GF2N_ISA_ISA_H
#define GF2N_ISA_ISA_H

#include "base/bytes.h"
#include "base/compiler.h"

#include GF2N_ISA_HEADER
#include "isa/pin.h"

#if GF2N_VECTOR_BYTES > 8 && !defined(GF2N_ONE_LANE)
#include "isa/vector_lanes.h"
#else
#include "isa/one_lane.h"
#endif

GF2N_INLINE uint64_t word_lane(word a, unsigned lane) {
    uint64_t lanes[sizeof a / 8];
    memcpy(lanes, &a, sizeof a);
    return lanes[lane];
}

#endif
