/* Operations on each byte of a vector, beside C's bitwise operators and the maps of byte_map.h.
 *
 *   bytes_load(p), bytes_store(p, a)     with no alignment
 *   bytes_flag_zeros(a)                  sets the top bit of exactly the bytes that are 0
 *   bytes_top_bits(a)                    as in isa.h, and here for plain C too
 *   bytes_gfni_inverse(map, a)           only with GFNI: the image of 1 / a under a byte_map
 */
#ifndef GF2N_ISA_BYTE_LANES_H
#define GF2N_ISA_BYTE_LANES_H

#include "isa/byte_map.h"

#if GF2N_VECTOR_BYTES == 8

#define TOP_BITS (EVERY_BYTE << 7)

GF2N_INLINE bytes bytes_load(const uint8_t *p) {
    return load_le(p, 8);
}

GF2N_INLINE void bytes_store(uint8_t *p, bytes a) {
    store_le(p, 8, a);
}

GF2N_INLINE bytes bytes_flag_zeros(bytes a) {
    return ~(((a & ~TOP_BITS) + ~TOP_BITS) | a);
}

/* No two terms of this product meet, and the wanted ones fill its top byte. */
GF2N_INLINE uint64_t bytes_top_bits(bytes a) {
    return (a & TOP_BITS) * UINT64_C(0x0002040810204081) >> 56;
}

#else

GF2N_INLINE bytes bytes_load(const uint8_t *p) {
    bytes a;
    memcpy(&a, p, sizeof a);
    return a;
}

GF2N_INLINE void bytes_store(uint8_t *p, bytes a) {
    memcpy(p, &a, sizeof a);
}

GF2N_INLINE bytes bytes_flag_zeros(bytes a) {
    return (bytes)(a == 0);
}

#ifdef GF2N_ISA_HAS_GFNI

enum { GFNI_MODULUS = 0x11B }; /* of the one field that GFNI computes in */

GF2N_INLINE bytes bytes_gfni_inverse(const byte_map *map, bytes a) {
    return bytes_affine_of_inverse(a, byte_map_matrix(map));
}

#endif
#endif

#endif
