/* GF(2^8) where the CPU multiplies and inverts bytes, but only for one modulus. All fields of one
 * size are isomorphic, and the isomorphism is a linear map, so operands cross over and back. */
#ifndef GF2N_GF256_ISOMORPHIC_H
#define GF2N_GF256_ISOMORPHIC_H

#include "gf256/columns.h"
#include "isa/byte_lanes.h"

typedef struct byte_field {
    byte_map there, back;
    byte_map identity;
} byte_field;

/* The isomorphism sends x to a root of its modulus. */
static inline void byte_field_prepare(byte_field *k, unsigned modulus) {
    const uint64_t there = evaluation_columns(GFNI_MODULUS, least_root(GFNI_MODULUS, modulus));
    k->there = byte_map_from(there);
    k->back = byte_map_from(inverse_columns(there));
    k->identity = byte_map_from(scaling_columns(modulus, 1));
}

GF2N_INLINE bytes bytes_product(const byte_field *k, bytes a, bytes b) {
    return byte_map_apply(
        &k->back, bytes_gfni_product(byte_map_apply(&k->there, a), byte_map_apply(&k->there, b)));
}

GF2N_INLINE bytes bytes_inverse(const byte_field *k, bytes a) {
    return bytes_gfni_inverse(&k->back, byte_map_apply(&k->there, a));
}

GF2N_INLINE bytes bytes_quotient(const byte_field *k, bytes a, bytes b) {
    const bytes inverse = bytes_gfni_inverse(&k->identity, byte_map_apply(&k->there, b));
    return byte_map_apply(&k->back, bytes_gfni_product(byte_map_apply(&k->there, a), inverse));
}

#endif
