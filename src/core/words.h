/* Small operations on one unpacked element, as plain words. */
#ifndef GF2N_CORE_WORDS_H
#define GF2N_CORE_WORDS_H

#include <stdbool.h>

#include "core/spec.h"

static inline bool has_bit(const uint64_t *a, size_t bit) {
    return a[bit / 64] >> bit % 64 & 1;
}

static inline void set_bit(uint64_t *a, size_t bit) {
    a[bit / 64] |= UINT64_C(1) << bit % 64;
}

GF2N_INLINE bool words_are_zero(const gf2n_spec *spec, const uint64_t *a) {
    uint64_t any = 0;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        any |= a[i];
    return any == 0;
}

/* 1 if a < b as integers, else 0. */
GF2N_INLINE uint64_t words_are_less(const gf2n_spec *spec, const uint64_t *a, const uint64_t *b) {
    uint64_t less = 0;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        less = (uint64_t)(a[i] < b[i]) | ((uint64_t)(a[i] == b[i]) & less);
    return less;
}

/* NOLINTBEGIN(clang-analyzer-core.*): the analyzer loses track of the count of words */
/* a = floor(a / x). Returns all ones if a was odd, else 0. */
GF2N_INLINE uint64_t words_halve(const gf2n_spec *spec, uint64_t *a) {
    const uint64_t was_odd = 0 - (a[0] & 1);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        a[i] = a[i] >> 1 | (i + 1 < spec->words ? a[i + 1] << 63 : 0);
    return was_odd;
}

/* Word i of a over x^bits, for fewer than 64 bits. */
GF2N_INLINE uint64_t word_lowered(const uint64_t *a, size_t i, unsigned bits) {
    return a[i] >> bits | a[i + 1] << 1 << (63 - bits);
}

/* Where r and a are w words: r += floor(a / x^shift), for a shift below 64w. */
GF2N_INLINE void add_lowered(uint64_t *r, const uint64_t *a, size_t w, unsigned shift) {
    const size_t last = w - 1 - shift / 64;
    for (size_t i = 0; i < last; i++)
        r[i] ^= word_lowered(a + shift / 64, i, shift % 64);
    r[last] ^= a[w - 1] >> shift % 64;
}

/* r += a * x^shift, as far as it fits. */
GF2N_INLINE void add_raised(uint64_t *r, const uint64_t *a, size_t w, unsigned shift) {
    uint64_t carry = 0;
    for (size_t i = shift / 64; i < w; i++, a++) {
        r[i] ^= *a << shift % 64 | carry;
        carry = *a >> 1 >> (63 - shift % 64);
    }
}
/* NOLINTEND(clang-analyzer-core.*) */

/* a = a * x modulo x^n + tail. */
static inline void words_times_x(const gf2n_spec *spec, uint64_t *a, const uint64_t *tail) {
    const uint64_t overflow = 0 - (a[spec->words - 1] >> (spec->degree - 1) % 64 & 1);
    for (unsigned i = spec->words; i-- > 0;)
        a[i] = (a[i] << 1 | (i > 0 ? a[i - 1] >> 63 : 0)) ^ (tail[i] & overflow);
    a[spec->words - 1] &= top_word_mask(spec);
}

#endif
