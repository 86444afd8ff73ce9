/* Linear maps by look-up, in variable time: cut the operand into digits of digit_bits bits, and
 * tabulate the image of every value of every digit. core/linear_table_size.h gives a table's size.
 */
#ifndef GF2N_ARITH_LINEAR_TABLE_H
#define GF2N_ARITH_LINEAR_TABLE_H

#include "arith/linear_map.h"
#include "core/linear_table_size.h"

/* Enters the column of one bit in a zeroed table. Bits must come in ascending order. */
static inline void linear_table_enter(const gf2n_spec *spec, uint64_t *table, unsigned digit_bits,
                                      unsigned bit, const uint64_t *column) {
    const size_t stride = LINEAR_ROW_WORDS(spec->degree);
    const size_t known = (size_t)1 << bit % digit_bits;
    uint64_t *rows = table + ((size_t)(bit / digit_bits) << digit_bits) * stride;
    for (size_t value = 0; value < known; value++)
        for (size_t i = 0; i < spec->words; i++)
            rows[(known + value) * stride + i] = rows[value * stride + i] ^ column[i];
}

/* The offset of the row for the digit of a that starts at this bit of word i, in bytes. Moving the
 * digit straight to its place in the offset saves an instruction. */
GF2N_INLINE size_t row_offset(const gf2n_spec *spec, const uint64_t *a, unsigned i, unsigned bit,
                              unsigned digit_bits) {
    const size_t stride = LINEAR_ROW_WORDS(spec->degree);
    const unsigned place = stride == 1 ? 0 : stride % 8 == 0 ? 6 : stride % 4 == 0 ? 5 : 4;
    uint64_t digit = bit >= place ? a[i] >> (bit - place) : a[i] << (place - bit);
    if (bit + digit_bits > 64 && i + 1 < spec->words)
        digit |= a[i + 1] << (64 - bit + place) % 64;
    digit &= ((UINT64_C(1) << digit_bits) - 1) << place;
    return stride == 1 ? 8 * (size_t)word_barrier(digit)
                       : (size_t)word_barrier(digit * (8 * stride >> place));
}

/* r = the image of a. Every digit is masked, so no value of a can reach outside the table. */
GF2N_INLINE void linear_table_apply(const gf2n_spec *spec, uint64_t *r, const uint64_t *table,
                                    unsigned digit_bits, const uint64_t *a) {
    const size_t stride = LINEAR_ROW_WORDS(spec->degree);
    column_sum sum;
    column_sum_clear(spec, &sum);
    FOR_ALL (unsigned i = 0; i < spec->words; i++) {
        const unsigned first = (64 * i + digit_bits - 1) / digit_bits * digit_bits - 64 * i;
        FOR_ALL (unsigned bit = first; bit < bits_in_word(spec->degree, i); bit += digit_bits) {
            const uint64_t *rows = table + ((64 * i + bit) / digit_bits * stride << digit_bits);
            const void *row = (const uint8_t *)rows + row_offset(spec, a, i, bit, digit_bits);
            column_sum_add(&sum, row, stride, UINT64_MAX);
        }
    }
    column_sum_store(spec, r, &sum);
}

#endif
