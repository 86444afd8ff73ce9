/* Linear maps over GF(2), on plain words. A map is given by its columns: the image of each basis
 * element, `words` words long. */
#ifndef GF2N_KERNEL_LINEAR_MAP_H
#define GF2N_KERNEL_LINEAR_MAP_H

#include "base/spec.h"

/* r = the image of a, in constant time. They must not overlap. */
GF2N_INLINE void linear_map_apply(const gf2n_spec *spec, uint64_t *restrict r,
                                  const uint64_t *columns, const uint64_t *a) {
    for (unsigned i = 0; i < spec->words; i++)
        r[i] = 0;
    for (size_t bit = 0; bit < spec->degree; bit++) {
        const uint64_t mask = secret_mask(a[bit / 64] >> bit % 64 & 1);
        for (unsigned i = 0; i < spec->words; i++)
            r[i] ^= columns[bit * spec->words + i] & mask;
    }
}

/* The parity of the bits of a that the mask selects: a map onto GF(2). */
GF2N_INLINE int linear_form_apply(const gf2n_spec *spec, const uint64_t *mask, const uint64_t *a) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < spec->words; i++)
        sum ^= a[i] & mask[i];
    GF2N_UNROLLED_FOR (unsigned level = 0; level < 6; level++)
        sum ^= sum >> (32 >> level);
    return (int)(sum & 1);
}

/* The fast form, in variable time: cut the operand into digits of digit_bits bits, and tabulate
 * the image of every value of every digit. */
#define LINEAR_TABLE_WORDS(degree, digit_bits)                                                     \
    ((((size_t)(degree) + (digit_bits)-1) / (digit_bits) << (digit_bits)) * (((degree) + 63) / 64))

/* Enters the column of one bit in a zeroed table. Bits must come in ascending order. */
static inline void linear_table_enter(const gf2n_spec *spec, uint64_t *table, unsigned digit_bits,
                                      unsigned bit, const uint64_t *column) {
    const size_t w = spec->words;
    const size_t known = (size_t)1 << bit % digit_bits;
    uint64_t *rows = table + ((size_t)(bit / digit_bits) << digit_bits) * w;
    for (size_t value = 0; value < known; value++)
        for (size_t i = 0; i < w; i++)
            rows[(known + value) * w + i] = rows[value * w + i] ^ column[i];
}

/* r = the image of a. They must not overlap. Every digit is masked, so no value of a can reach
 * outside the table. */
GF2N_INLINE void linear_table_apply(const gf2n_spec *spec, uint64_t *restrict r,
                                    const uint64_t *table, unsigned digit_bits, const uint64_t *a) {
    const size_t w = spec->words;
    GF2N_UNROLLED_FOR (size_t i = 0; i < w; i++)
        r[i] = 0;
    GF2N_UNROLLED_FOR (size_t d = 0; d < (spec->degree + digit_bits - 1) / digit_bits; d++) {
        const size_t bit = d * digit_bits;
        uint64_t digit = a[bit / 64] >> bit % 64;
        if (bit % 64 + digit_bits > 64 && bit / 64 + 1 < w)
            digit |= a[bit / 64 + 1] << (64 - bit % 64) % 64;
        digit &= (UINT64_C(1) << digit_bits) - 1;
        const uint64_t *row = table + (d << digit_bits) * w + (size_t)digit * w;
        GF2N_UNROLLED_FOR (size_t i = 0; i < w; i++)
            r[i] ^= row[i];
    }
}

#endif
