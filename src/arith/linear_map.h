/* Linear maps over GF(2), on plain words. A map is given by its columns: the image of each basis
 * element, `words` words long. Applying one adds up columns, in constant time. */
#ifndef GF2N_ARITH_LINEAR_MAP_H
#define GF2N_ARITH_LINEAR_MAP_H

#include "core/spec.h"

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
        GF2N_PAIR_BARRIER(term);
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

/* r = the image of a. */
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

#endif
