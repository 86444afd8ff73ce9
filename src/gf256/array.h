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

#if GF2N_VECTOR_BYTES > 8
#include "gf256/subbyte_product.h"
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
typedef enum byte_function { PRODUCT, SUBBYTE_PRODUCT, QUOTIENT, INVERSE, IMAGE } byte_function;

/* A function, with those of the constants that it reads. Those should be local copies, which the
 * stores of a loop cannot alias. */
typedef struct byte_job {
    byte_function function;
    bool scales; /* `factor` stands in for every element of a */
    bool adds;   /* a is added to the result */
    uint8_t factor;
    unsigned degree, modulus;
    const byte_field *field;
    const byte_map *map;
} byte_job;

GF2N_INLINE bytes plain_function(const byte_job *job, bytes a, bytes b) {
    switch (job->function) {
    case PRODUCT: return bytes_product(job->field, a, b);
#if GF2N_VECTOR_BYTES > 8
    case SUBBYTE_PRODUCT: return subbyte_product(job->degree, job->modulus, a, b);
#endif
    case QUOTIENT: return bytes_quotient(job->field, a, b);
    case INVERSE: return bytes_inverse(job->field, b);
    default: return byte_map_apply(job->map, b);
    }
}

GF2N_INLINE bytes every_byte(unsigned value) {
    return (bytes)((word){0} + value * EVERY_BYTE);
}

GF2N_INLINE bytes bytes_function(const byte_job *job, bytes a, bytes b) {
    const bytes result = plain_function(job, job->scales ? every_byte(job->factor) : a, b);
    return job->adds ? result ^ (a & every_byte((1U << job->degree) - 1)) : result;
}

/* For a quotient or an inverse, returns 1 if any element of b was 0, else 0. */
GF2N_INLINE unsigned byte_array(byte_job job, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                                size_t count) {
    if (count < sizeof(bytes) && job.function != QUOTIENT && job.function != INVERSE) {
        const bytes x = (bytes)word_load_ends(a, count);
        word_store_ends(dst, count, (word)bytes_function(&job, x, (bytes)word_load_ends(b, count)));
        return 0;
    }
    if (count < sizeof(bytes)) {
        const bytes y = (bytes)word_load_first(b, count);
        word_store_first(dst, count,
                         (word)bytes_function(&job, (bytes)word_load_first(a, count), y));
        return (unsigned)is_nonzero(bytes_top_bits(bytes_flag_zeros(y)) << (64 - count));
    }
    /* The last vector overlaps the one before it, so it is worked out first, while its operands are
     * intact even if dst is one of them. */
    const size_t last = count - sizeof(bytes);
    const bytes ending = bytes_function(&job, bytes_load(a + last), bytes_load(b + last));
    bytes zeros = bytes_flag_zeros(bytes_load(b + last));
    for (size_t at = 0; at < last; at += sizeof(bytes)) {
        const bytes y = bytes_load(b + at);
        zeros |= bytes_flag_zeros(y);
        bytes_store(dst + at, bytes_function(&job, bytes_load(a + at), y));
    }
    bytes_store(dst + last, ending);
    return (unsigned)is_nonzero(bytes_top_bits(zeros));
}

/* The sum of a function that is zero at zero. */
GF2N_INLINE uint8_t byte_array_sum(byte_job job, const uint8_t *a, const uint8_t *b, size_t count) {
    const size_t last = (count - 1) / sizeof(bytes) * sizeof(bytes);
    bytes sums = bytes_function(&job, (bytes)word_load_first(a + last, count - last),
                                (bytes)word_load_first(b + last, count - last));
    for (size_t at = 0; at < last; at += sizeof(bytes))
        sums ^= bytes_function(&job, bytes_load(a + at), bytes_load(b + at));
    uint64_t words[sizeof sums / 8];
    uint64_t sum = 0;
    memcpy(words, &sums, sizeof sums);
    for (size_t i = 0; i < GF2N_COUNT(words); i++)
        sum ^= words[i];
    GF2N_UNROLLED_FOR (unsigned level = 0; level < 3; level++)
        sum ^= sum >> (32 >> level);
    return (uint8_t)sum;
}

#endif
