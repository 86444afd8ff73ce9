/* Element-wise arithmetic on arrays of bytes, by the best method that the instruction set allows.
 *
 * Each method supplies the type byte_field, which holds the constants of one modulus;
 * byte_field_prepare; and bytes_product, bytes_inverse and bytes_quotient, in which 1 / 0 is 0.
 */
#ifndef GF2N_GF256_ARRAY_H
#define GF2N_GF256_ARRAY_H

#include "base/secret.h"
#include "gf256/columns.h"
#include "isa/byte_lanes.h"

#if GF2N_VECTOR_BYTES == 8
#include "gf256/direct.h"
#elif ISA_COMPUTES_IN_BYTES
#include "gf256/isomorphic.h"
#else
#include "gf256/composite.h"
#endif

typedef struct byte_constants {
    byte_field field;
    byte_map square, square_root;
} byte_constants;

static inline void byte_constants_prepare(byte_constants *k, unsigned modulus) {
    const uint64_t square = evaluation_columns(modulus, 1 << 2);
    byte_field_prepare(&k->field, modulus);
    k->square = byte_map_from(square);
    k->square_root = byte_map_from(inverse_columns(square));
}

/* Those of one operand take it as b. */
typedef enum byte_function { PRODUCT, QUOTIENT, INVERSE, SQUARE, SQUARE_ROOT } byte_function;

GF2N_INLINE bytes bytes_function(const byte_constants *k, byte_function function, bytes a,
                                 bytes b) {
    switch (function) {
    case PRODUCT: return bytes_product(&k->field, a, b);
    case QUOTIENT: return bytes_quotient(&k->field, a, b);
    case INVERSE: return bytes_inverse(&k->field, b);
    default: return byte_map_apply(function == SQUARE ? &k->square : &k->square_root, b);
    }
}

/* On at least one vector. The last vector overlaps the one before it, so it is worked out first,
 * while its operands are intact even if dst is one of them. */
GF2N_INLINE bytes whole_vectors(const byte_constants *constants, byte_function function,
                                uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t count) {
    const byte_constants k = *constants; /* a copy, which the stores below cannot alias */
    const size_t last = count - sizeof(bytes);
    const bytes ending = bytes_function(&k, function, bytes_load(a + last), bytes_load(b + last));
    bytes zeros = bytes_flag_zeros(bytes_load(b + last));
    for (size_t at = 0; at < last; at += sizeof(bytes)) {
        const bytes y = bytes_load(b + at);
        zeros |= bytes_flag_zeros(y);
        bytes_store(dst + at, bytes_function(&k, function, bytes_load(a + at), y));
    }
    bytes_store(dst + last, ending);
    return zeros;
}

/* Returns 1 if any element of b was 0, else 0. */
GF2N_INLINE unsigned byte_array(const byte_constants *k, byte_function function, uint8_t *dst,
                                const uint8_t *a, const uint8_t *b, size_t count) {
    const bool is_short = count < sizeof(bytes);
    uint8_t padded[2][sizeof(bytes)];
    if (is_short) {
        memset(padded, 1, sizeof padded);
        b = memcpy(padded[1], b, count);
        a = function == PRODUCT || function == QUOTIENT ? memcpy(padded[0], a, count) : b;
    }
    const bytes zeros = whole_vectors(k, function, is_short ? padded[0] : dst, a, b,
                                      GF2N_MAX(count, sizeof(bytes)));
    if (is_short)
        memcpy(dst, padded[0], count);
    return (unsigned)is_nonzero(bytes_top_bits(zeros));
}

#endif
