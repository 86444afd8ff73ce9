/* The left-to-right comb of Lopez and Dahab, with a window of 4 bits.
 *
 * Tabulate one operand times each of the 16 values of a window. The same window of every word of
 * the other operand then selects a row to add, and one shift of the whole sum makes room for the
 * next window down. So a product takes 15 shifts, however many words there are.
 *
 * A row is 3 bits longer than an element, which can take one more word.
 * Whoever includes this defines GF2N_WORDS.
 */
#ifndef GF2N_PAPERS_COMB_H
#define GF2N_PAPERS_COMB_H

#include "core/spec.h"

enum { COMB_WINDOW = 4, COMB_ROWS = 1 << COMB_WINDOW };

/* Unrolling the windows of a large field would only overflow the instruction cache. */
#if GF2N_WORDS <= 4
#define FOR_EACH_WINDOW GF2N_UNROLLED_FOR
#else
#define FOR_EACH_WINDOW for
#endif

/* Word i of row h is words[i][h], so that the address is a base plus 8h. */
typedef struct comb_table {
    uint64_t words[GF2N_WORDS + 1][COMB_ROWS];
} comb_table;

GF2N_INLINE unsigned comb_row_words(const gf2n_spec *spec) {
    return words_for(spec->degree + COMB_WINDOW - 1);
}

/* Word i of a * x^bits, for fewer than 64 bits. */
GF2N_INLINE uint64_t shifted_word(const uint64_t *a, unsigned words, unsigned i, unsigned bits) {
    const uint64_t own = i < words ? a[i] << bits : 0;
    return i > 0 && bits > 0 ? own | a[i - 1] >> (64 - bits) : own;
}

GF2N_INLINE uint64_t rotated(uint64_t a, unsigned bits) {
    return a << bits | a >> (64 - bits) % 64;
}

/* Where an element is one word and a row two, the second is kept as the sum of both, for
 * comb_one_word. */
GF2N_INLINE void comb_tabulate(const gf2n_spec *spec, comb_table *table, const uint64_t *a) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < comb_row_words(spec); i++) {
        uint64_t *rows = table->words[i];
        rows[0] = 0;
        GF2N_UNROLLED_FOR (unsigned bit = 0; bit < COMB_WINDOW; bit++) {
            const uint64_t shifted = spec->words == 1 && i == 1
                                         ? rotated(a[0], bit)
                                         : shifted_word(a, spec->words, i, bit);
            GF2N_UNROLLED_FOR (unsigned h = 0; h < COMB_ROWS / 2; h++)
                if (h < 1U << bit)
                    rows[(1U << bit) + h] = rows[h] ^ shifted;
        }
    }
}

GF2N_INLINE unsigned comb_windows(const gf2n_spec *spec) {
    return (bits_in_word(spec->degree, 0) + COMB_WINDOW - 1) / COMB_WINDOW;
}

/* Carrying bits from word to word is half the work of a window. A product of two words avoids it by
 * keeping low and low + high: nothing is shifted out of high, so a shift just rotates that sum. */
GF2N_INLINE void comb_one_word(const gf2n_spec *spec, uint64_t *p, const comb_table *table,
                               uint64_t b) {
    uint64_t low = 0;
    uint64_t both = 0;
    GF2N_UNROLLED_FOR (unsigned k = 0; k < comb_windows(spec); k++) {
        const uint64_t h = b >> COMB_WINDOW * (comb_windows(spec) - 1 - k) & (COMB_ROWS - 1);
        low = word_barrier(low << COMB_WINDOW ^ table->words[0][h]);
        if (spec->degree > 32)
            both = word_barrier(rotated(both, COMB_WINDOW) ^
                                table->words[comb_row_words(spec) - 1][h]);
    }
    p[0] = low;
    p[1] = spec->degree > 32 ? low ^ both : 0;
}

/* p = the tabulated operand times b, as 2w words. */
GF2N_INLINE void comb_product(const gf2n_spec *spec, uint64_t *p, const comb_table *table,
                              const uint64_t *b) {
    if (spec->words == 1) {
        comb_one_word(spec, p, table, b[0]);
        return;
    }
    const unsigned words = words_for(2 * spec->degree - 1);
    const unsigned windows = comb_windows(spec);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < 2 * spec->words; i++)
        p[i] = 0;
    FOR_EACH_WINDOW (unsigned k = 0; k < windows; k++) {
        const unsigned bit = COMB_WINDOW * (windows - 1 - k);
        GF2N_UNROLLED_FOR (unsigned i = 0; i < words; i++)
            p[words - 1 - i] = shifted_word(p, words, words - 1 - i, COMB_WINDOW);
        GF2N_UNROLLED_FOR (unsigned j = 0; j < spec->words; j++) {
            if (bit >= bits_in_word(spec->degree, j))
                continue;
            const uint64_t h = b[j] >> bit & (COMB_ROWS - 1);
            GF2N_UNROLLED_FOR (unsigned i = 0; i < comb_row_words(spec); i++)
                if (i + j < words)
                    p[i + j] = word_barrier(p[i + j] ^ table->words[i][h]);
        }
    }
}

#endif
