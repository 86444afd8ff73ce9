/* A quick test that rules out all but one in 128 of the wrong guesses at a data row.
 *
 * Poly1305 is a sum, modulo a prime just below 2^130, of the message's words times powers of a key.
 * So the top 32 bits of its tag are, but for rounding, a sum modulo 2^32 of each 16-bit word times
 * a weight. Any vector unit is fast at that, and each column has a term of its own. */
#ifndef HAIL_ESTIMATE_H
#define HAIL_ESTIMATE_H

#include "protocol/keys.h"

enum { MAX_ROW_WORDS = MAX_COLUMNS * MAX_BLOCK_SIZE / 2 };

typedef struct estimate {
    size_t block_size;
    const uint8_t *blocks;
    bool has_avx2;
    uint32_t mismatch; /* of the blocks as they are: their true tag less the one they hold */
    uint32_t terms[MAX_COLUMNS];                     /* of the blocks as they are */
    int16_t low[MAX_ROW_WORDS], high[MAX_ROW_WORDS]; /* a weight is low + 2^16 high */
} estimate;

/* For guesses that differ from these data blocks, which must stay in place. It holds secrets. */
void estimate_prepare(estimate *e, const keys *k, const shape *s, uint64_t row,
                      const uint8_t *blocks, size_t length);

/* What XORing `change` into a column's block adds to the mismatch. */
uint32_t estimate_change(const estimate *e, unsigned column, const uint8_t *change);

/* Whether the row could be authentic, with changes that add up to this. */
bool estimate_allows(const estimate *e, uint32_t changes);

#endif
