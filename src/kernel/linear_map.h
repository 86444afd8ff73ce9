/* Linear maps over GF(2), on plain words. A map is given by its columns: the image of each basis
 * element, `words` words long. Applying one adds up columns, or rows of a table made from them. */
#ifndef GF2N_KERNEL_LINEAR_MAP_H
#define GF2N_KERNEL_LINEAR_MAP_H

#include "base/linear_table.h"
#include "base/spec.h"

/* Sums are kept two words to a register, which every 64-bit CPU's baseline offers. */
#ifdef __GNUC__
typedef uint64_t strip __attribute__((vector_size(16)));
#else
typedef uint64_t strip;
#endif

enum { STRIP_WORDS = sizeof(strip) / 8 };

typedef struct column_sum {
    strip strips[GF2N_MAX_WORDS / STRIP_WORDS];
} column_sum;

/* Nested loops whose counts are not constant must not be unrolled: the copies would multiply. */
#ifdef GF2N_DEGREE
#define FOR_ALL GF2N_UNROLLED_FOR
#else
#define FOR_ALL for
#endif

GF2N_INLINE void column_sum_clear(const gf2n_spec *spec, column_sum *sum) {
    FOR_ALL (size_t i = 0; i * STRIP_WORDS < spec->words; i++)
        sum->strips[i] = (strip){0};
}

/* sum += column & mask, reading `words` words. */
GF2N_INLINE void column_sum_add(column_sum *sum, const uint64_t *column, size_t words,
                                uint64_t mask) {
    FOR_ALL (size_t i = 0; i * STRIP_WORDS < words; i++) {
        strip term = {column[i * STRIP_WORDS]};
        if ((i + 1) * STRIP_WORDS <= words)
            memcpy(&term, column + i * STRIP_WORDS, sizeof term);
        term = sum->strips[i] ^ (term & mask);
        GF2N_SETTLE_VECTOR(term);
        sum->strips[i] = term;
    }
}

GF2N_INLINE void column_sum_store(const gf2n_spec *spec, uint64_t *r, const column_sum *sum) {
    FOR_ALL (size_t i = 0; i < spec->words; i++) {
        uint64_t words[STRIP_WORDS];
        memcpy(words, &sum->strips[i / STRIP_WORDS], sizeof words);
        r[i] = words[i % STRIP_WORDS];
    }
}

/* r = the image of a, in constant time. */
GF2N_INLINE void linear_map_apply(const gf2n_spec *spec, uint64_t *r, const uint64_t *columns,
                                  const uint64_t *a) {
    column_sum sum;
    column_sum_clear(spec, &sum);
    for (unsigned i = 0; i < spec->words; i++) {
        uint64_t bits = a[i];
        for (unsigned left = bits_in_word(spec->degree, i); left > 0; left--, bits >>= 1) {
            column_sum_add(&sum, columns, spec->words, secret_mask(bits & 1));
            columns += spec->words;
        }
    }
    column_sum_store(spec, r, &sum);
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
 * the image of every value of every digit. base/linear_table.h gives a table's size. */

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
    return stride == 1 ? 8 * (size_t)settled(digit)
                       : (size_t)settled(digit * (8 * stride >> place));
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
