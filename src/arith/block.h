/* A block is LANES elements in registers: an array of words, low word first. This file moves
 * blocks to and from packed memory. Whoever includes it defines GF2N_WORDS, the array's length. */
#ifndef GF2N_ARITH_BLOCK_H
#define GF2N_ARITH_BLOCK_H

#include <stdbool.h>

#include "base/contract.h"
#include "core/spec.h"
#include "isa/isa.h"

#define REQUIRE_WHOLE_BLOCKS(count) GF2N_REQUIRE((count) % LANES == 0)

GF2N_INLINE size_t block_size(const gf2n_spec *spec) {
    return LANES * element_size(spec);
}

GF2N_INLINE void block_copy(const gf2n_spec *spec, word *r, const word *a) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        r[i] = a[i];
}

GF2N_INLINE void block_add(const gf2n_spec *spec, word *r, const word *a, const word *b) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        r[i] = a[i] ^ b[i];
}

/* 1 in the lanes whose element is zero, and 0 in the others. */
GF2N_INLINE word block_is_zero(const gf2n_spec *spec, const word *a) {
    word any = a[0];
    GF2N_UNROLLED_FOR (unsigned i = 1; i < spec->words; i++)
        any |= a[i];
    return (~any & (any - 1)) >> 63;
}

/* One element in every lane, from plain words that have no stray high bits. */
GF2N_INLINE void block_from_words(const gf2n_spec *spec, word *r, const uint64_t *words) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        r[i] = word_from(words[i]);
}

GF2N_INLINE void block_lane_to_words(const gf2n_spec *spec, uint64_t *words, const word *a,
                                     unsigned lane) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        words[i] = word_lane(a[i], lane);
}

/* One packed element in every lane. */
GF2N_INLINE void block_broadcast(const gf2n_spec *spec, word *r, const uint8_t *packed) {
    uint64_t words[GF2N_WORDS];
    unpack_element(spec, words, packed);
    block_from_words(spec, r, words);
}

/* Which element goes to which lane is unspecified, but block_store puts each back in its place.
 * A top word of under 8 bytes travels as the element's last 8, so nothing outside is touched. */
GF2N_INLINE void block_load(const gf2n_spec *spec, word *r, const uint8_t *p) {
    const size_t size = element_size(spec);
    const size_t top = spec->words - 1;
    if (top == 0) {
        r[0] = word_load(p, size);
#if LANES > 1 && GF2N_WORDS > 1
    } else if (size == 16) {
        const word first = word_load(p, 8);
        const word second = word_load(p + sizeof(word), 8);
        r[0] = vector_evens(first, second);
        r[1] = vector_odds(first, second);
#endif
    } else {
        GF2N_UNROLLED_FOR (size_t i = 0; i < top; i++)
            r[i] = word_gather(p + 8 * i, size);
        r[top] = word_gather(p + size - 8, size) >> 8 * (8 * top + 8 - size);
    }
    if (spec->degree % 8 != 0)
        r[top] &= top_word_mask(spec);
}

GF2N_INLINE void block_store(const gf2n_spec *spec, uint8_t *p, const word *a) {
    const size_t size = element_size(spec);
    const size_t top = spec->words - 1;
    const size_t top_bits = 8 * (size - 8 * top);
    if (top == 0) {
        word_store(p, size, a[0]);
#if LANES > 1 && GF2N_WORDS > 1
    } else if (size == 16) {
        word_store(p, 8, vector_evens(a[0], a[1]));
        word_store(p + sizeof(word), 8, vector_odds(a[0], a[1]));
#endif
    } else {
        word last = a[top];
        if (top_bits < 64)
            last = last << (64 - top_bits) % 64 | a[top - 1] >> top_bits % 64;
        GF2N_UNROLLED_FOR (size_t i = 0; i < top; i++)
            word_scatter(p + 8 * i, size, a[i]);
        word_scatter(p + size - 8, size, last);
    }
}

/* The same two for a block of which only the first `size` bytes exist. The others load as zero. */
GF2N_INLINE void block_load_first(const gf2n_spec *spec, word *r, const uint8_t *p, size_t size) {
    word packed[GF2N_WORDS];
    GF2N_UNROLLED_FOR (size_t i = 0; i < GF2N_WORDS; i++)
        packed[i] = word_load_within(p, size, i);
    block_load(spec, r, (const uint8_t *)packed);
}

GF2N_INLINE void block_store_first(const gf2n_spec *spec, uint8_t *p, size_t size, const word *a) {
    uint8_t packed[GF2N_WORDS * sizeof(word)] = {0};
    block_store(spec, packed, a);
    GF2N_UNROLLED_FOR (size_t i = 0; i < GF2N_WORDS; i++)
        word_store_within(p, size, i, word_load(packed + i * sizeof(word), 8));
}

/* Stores a, or adds it to what is there. */
GF2N_INLINE void block_update(const gf2n_spec *spec, uint8_t *p, const word *a, bool add) {
    word sum[GF2N_WORDS];
    block_copy(spec, sum, a);
    if (add) {
        block_load(spec, sum, p);
        block_add(spec, sum, sum, a);
    }
    block_store(spec, p, sum);
}

#endif
