/* Multiplication by split tables, for a degree that is a multiple of 16, from 32 to 128.
 *
 * Table d holds u * v * x^(8d) mod f for all bytes u and v. A product is the sum, over each byte i
 * of one operand and byte j of the other, of an entry of table i + j. Nothing is left to reduce.
 *
 * Entries are packed elements, so the tables take 2n(n - 4) KiB.
 * Whoever includes this defines GF2N_WORDS.
 */
#ifndef GF2N_PAPERS_SPLIT_TABLES_H
#define GF2N_PAPERS_SPLIT_TABLES_H

#include "core/words.h"

#define SPLIT_TABLES_SIZE(degree) (((size_t)(degree) / 4 - 1) * 256 * 256 * ((degree) / 8))

/* Of 256 items, those at powers of two are given. Fills in the rest so that the item at i ^ j is
 * the sum of those at i and j. */
GF2N_INLINE void fill_by_linearity(uint8_t *items, size_t size) {
    const size_t piece = size % 8 == 0 ? 8 : 2;
    memset(items, 0, size);
    for (size_t power = 2; power < 256; power *= 2) {
        uint8_t *given = items + power * size;
        for (size_t low = size; low < power * size; low += size)
            for (size_t i = 0; i < size; i += piece)
                store_piece(given + low + i, piece,
                            load_piece(given + i, piece) ^ load_piece(items + low + i, piece));
    }
}

GF2N_INLINE void split_tables_build(const gf2n_spec *spec, uint8_t *tables) {
    const size_t size = element_size(spec);
    const size_t row_size = 256 * size;
    const uint64_t *tail = spec->modulus_tail.words;
    uint64_t lowest[GF2N_WORDS] = {1}; /* x^(8d + i) */
    for (size_t d = 0; d < 2 * size - 1; d++) {
        uint8_t *table = tables + d * 256 * row_size;
        for (unsigned i = 0; i < 8; i++, words_times_x(spec, lowest, tail)) {
            uint8_t *row = table + (row_size << i);
            uint64_t power[GF2N_WORDS];
            memcpy(power, lowest, sizeof power);
            for (unsigned j = 0; j < 8; j++, words_times_x(spec, power, tail))
                pack_element(spec, row + (size << j), power);
            fill_by_linearity(row, size);
        }
        fill_by_linearity(table, row_size);
    }
}

/* An entry is read as its first and its last machine word, which may overlap, so that no load
 * leaves it. The result may be an operand. */
GF2N_INLINE void split_tables_mul(const gf2n_spec *spec, uint64_t *r, const uint8_t *tables,
                                  const uint64_t *a, const uint64_t *b) {
    const size_t size = element_size(spec);
    const size_t piece = size < 8 ? 4 : 8;
    uint64_t first = 0;
    uint64_t last = 0;
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i++) {
        const uint8_t *row = tables + (size_t)(uint8_t)(a[i / 8] >> i % 8 * 8) * 256 * size;
        GF2N_UNROLLED_FOR (size_t j = 0; j < size; j++) {
            const size_t v = (uint8_t)(b[j / 8] >> j % 8 * 8);
            const uint8_t *entry = row + (i + j) * 256 * 256 * size + v * size;
            first = word_barrier(first ^ load_piece(entry, piece));
            if (size > piece)
                last = word_barrier(last ^ load_piece(entry + size - piece, piece));
        }
    }
    r[0] = first;
    if (size <= 8)
        r[0] |= last << 8 * (size - piece) % 64;
    else
        r[spec->words - 1] = last >> 8 * (16 - size) % 64;
}

#endif
