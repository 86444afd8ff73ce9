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
    uint64_t *rows = table + bit / digit_bits * LINEAR_DIGIT_WORDS(spec->degree, digit_bits);
    for (size_t i = 0; i < spec->words; i++) {
        uint64_t *words = rows + (i < stride ? i : stride << digit_bits);
        const size_t step = i < stride ? stride : 1;
        for (size_t value = 0; value < known; value++)
            words[(known + value) * step] = words[value * step] ^ column[i];
    }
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

/* A built-in field's tables start at a cache line. Knowing that, SSE adds straight from memory. */
GF2N_INLINE const uint64_t *row_at(const uint64_t *rows, size_t offset) {
    const void *row = (const uint8_t *)rows + offset;
#if defined(__GNUC__) && defined(GF2N_DEGREE) && GF2N_DEGREE > 64
    row = __builtin_assume_aligned(row, 16);
#endif
    return row;
}

/* r = the image of a. Every digit is masked, so no value of a can reach outside the table. */
GF2N_INLINE void linear_table_apply(const gf2n_spec *spec, uint64_t *r, const uint64_t *table,
                                    unsigned digit_bits, const uint64_t *a) {
    const size_t stride = LINEAR_ROW_WORDS(spec->degree);
    const bool has_word_apart = LINEAR_APART_WORDS(spec->degree) > 0;
    uint64_t apart = 0;
    column_sum sum;
    column_sum_clear(spec, &sum);
    FOR_ALL (unsigned i = 0; i < spec->words; i++) {
        const unsigned first = (64 * i + digit_bits - 1) / digit_bits * digit_bits - 64 * i;
        FOR_ALL (unsigned bit = first; bit < bits_in_word(spec->degree, i); bit += digit_bits) {
            const uint64_t *rows =
                table + (64 * i + bit) / digit_bits * LINEAR_DIGIT_WORDS(spec->degree, digit_bits);
            const size_t offset = row_offset(spec, a, i, bit, digit_bits);
            column_sum_add(&sum, row_at(rows, offset), stride, UINT64_MAX);
            if (has_word_apart)
                apart = word_barrier(
                    apart ^ rows[(stride << digit_bits) + (offset >> (stride == 8 ? 6 : 5))]);
        }
    }
    column_sum_store(spec, r, &sum);
    if (has_word_apart)
        r[stride] = apart;
}

#endif
