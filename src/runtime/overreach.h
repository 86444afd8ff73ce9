/* Moves blocks of one or two words to and from packed memory, for an element size that is known
 * only at run time.
 *
 * block.h touches no byte outside a block, which takes a different sequence for each size. These
 * move 16 bytes at a time whatever the size, and so reach up to OVERREACH past the block: a load
 * leaves stray bits above each element, and a store leaves rubbish for the next one to cover.
 */
#ifndef GF2N_RUNTIME_OVERREACH_H
#define GF2N_RUNTIME_OVERREACH_H

#include "arith/block.h"

#if LANES == 1

enum { OVERREACH = 0 };

typedef gf2n_spec packing;

GF2N_INLINE packing packing_of(size_t size) {
    return (packing){.degree = 64 * GF2N_WORDS - 8 * (unsigned)((0 - size) % 8),
                     .words = GF2N_WORDS};
}

GF2N_INLINE void overreaching_load(const packing *layout, word *r, const uint8_t *p) {
    block_load(layout, r, p);
}

GF2N_INLINE void overreaching_store(const packing *layout, uint8_t *p, const word *a) {
    block_store(layout, p, a);
}

#else

enum { OVERREACH = 16 };

typedef struct packing {
    size_t size;
    bytes spread, gather; /* the shuffles between two packed elements and two words */
} packing;

GF2N_INLINE packing packing_of(size_t size) {
    static const uint8_t in_order[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const bytes positions = bytes_repeat(in_order);
    const uint8_t gap = (uint8_t)(8 - size);
    return (packing){.size = size,
                     .spread = positions - ((bytes)(positions >= 8) & gap),
                     .gather = positions + ((bytes)(positions >= (uint8_t)size) & gap)};
}

GF2N_INLINE void overreaching_load(const packing *layout, word *r, const uint8_t *p) {
#if GF2N_WORDS == 1
    r[0] = (word)bytes_shuffle((bytes)strided_load(p, 2 * layout->size), layout->spread);
#else
    const word first = strided_load(p, layout->size);
    const word second = strided_load(p + LANES / 2 * layout->size, layout->size);
    r[0] = vector_evens(first, second);
    r[1] = vector_odds(first, second);
#endif
}

GF2N_INLINE void overreaching_store(const packing *layout, uint8_t *p, const word *a) {
#if GF2N_WORDS == 1
    strided_store(p, 2 * layout->size, (word)bytes_shuffle((bytes)a[0], layout->gather));
#else
    strided_store(p, layout->size, vector_evens(a[0], a[1]));
    strided_store(p + LANES / 2 * layout->size, layout->size, vector_odds(a[0], a[1]));
#endif
}

#endif

#endif
