#include "protocol/estimate.h"

#include <sodium.h>

#include "protocol/seal.h"

enum { LIMBS = 5, LIMB_BITS = 26, WORDS_IN_CHUNK = 8 /* Poly1305 takes 16 bytes at a time */ };

#define LIMB_MASK ((UINT64_C(1) << LIMB_BITS) - 1)

/* At most 8 blocks change, which is 2^14 words, each by under 2^16. A weight's rounding is within a
 * half, and comes from the key, so no provider can aim at it. The error's standard deviation is
 * then under 2^21, and a right guess fails under once in 10^15 rows, which the server code then
 * restores. */
#define TOLERANCE (UINT32_C(1) << 24)

/* Modulo 2^130 - 5. Each limb is below 2^27. */
typedef struct residue {
    uint64_t limb[LIMBS];
} residue;

static void multiply(residue *a, const residue *b) {
    uint64_t wide[2 * LIMBS] = {0};
    for (size_t i = 0; i < LIMBS; i++)
        for (size_t j = 0; j < LIMBS; j++)
            wide[i + j] += a->limb[i] * b->limb[j];
    uint64_t carry = 0;
    for (size_t i = 0; i < LIMBS; i++) {
        carry += wide[i] + 5 * wide[i + LIMBS];
        a->limb[i] = carry & LIMB_MASK;
        carry >>= LIMB_BITS;
    }
    carry = a->limb[0] + 5 * carry;
    a->limb[0] = carry & LIMB_MASK;
    a->limb[1] += carry >> LIMB_BITS;
}

/* Bits 64 to 127. */
static uint64_t top_of(const residue *a) {
    return (a->limb[2] >> 12) + (a->limb[3] << 14) + (a->limb[4] << 40);
}

/* The first half of the key, with the bits cleared that RFC 8439 clears. */
static residue point_of(const uint8_t key[MAC_KEY_SIZE]) {
    const uint64_t low = load_le(key, 8) & UINT64_C(0x0ffffffc0fffffff);
    const uint64_t high = load_le(key + 8, 8) & UINT64_C(0x0ffffffc0ffffffc);
    return (residue){{low & LIMB_MASK, low >> 26 & LIMB_MASK, (low >> 52 | high << 12) & LIMB_MASK,
                      high >> 14 & LIMB_MASK, high >> 40}};
}

static void set_weight(estimate *e, size_t word, uint32_t weight) {
    e->low[word] = (int16_t)weight;
    e->high[word] = (int16_t)((weight + 0x8000) >> 16);
}

static uint32_t rounded(uint64_t top) {
    return (uint32_t)((top + (UINT64_C(1) << 31)) >> 32);
}

/* The last chunk of the message holds its lengths, so the cipher text ends at the point's square.
 * The row's own tag comes after it, and its top two words count against the sum. */
static void set_weights(estimate *e, const uint8_t key[MAC_KEY_SIZE], size_t words) {
    residue point = point_of(key);
    for (size_t place = 0; place < WORDS_IN_CHUNK; place += 2) {
        residue power = {{0}};
        power.limb[16 * place / LIMB_BITS] = UINT64_C(1) << 16 * place % LIMB_BITS;
        multiply(&power, &point);
        for (size_t chunk = words / WORDS_IN_CHUNK; chunk-- > 0;) {
            multiply(&power, &point);
            set_weight(e, chunk * WORDS_IN_CHUNK + place, rounded(top_of(&power)));
            set_weight(e, chunk * WORDS_IN_CHUNK + place + 1, rounded(top_of(&power) << 16));
        }
        sodium_memzero(&power, sizeof power);
    }
    for (size_t place = 0; place < WORDS_IN_CHUNK; place++)
        set_weight(e, words + place, place < 6 ? 0 : UINT32_MAX << 16 * (place - 6));
    sodium_memzero(&point, sizeof point);
}

static inline uint16_t word_at(const uint8_t *bytes) {
    uint16_t word = 0;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap16(word);
#endif
    return word;
}

/* Each word is taken less 2^15, to make it signed. That drops out of the difference of two terms.
 */
__attribute__((always_inline)) static inline uint32_t sum_words(const estimate *e, unsigned column,
                                                                const uint8_t *change) {
    const size_t count = e->block_size / 2;
    const uint8_t *block = e->blocks + column * e->block_size;
    const int16_t *low = e->low + column * count;
    const int16_t *high = e->high + column * count;
    uint32_t low_sum = 0;
    uint16_t high_sum = 0;
    for (size_t i = 0; i < count; i++) {
        const int16_t word = (int16_t)(word_at(block + 2 * i) ^ word_at(change + 2 * i) ^ 0x8000);
        low_sum += (uint32_t)(word * low[i]);
        high_sum = (uint16_t)(high_sum + word * high[i]);
    }
    return low_sum + ((uint32_t)high_sum << 16);
}

#ifdef __x86_64__
__attribute__((target("avx2")))
#endif
static uint32_t
sum_words_avx2(const estimate *e, unsigned column, const uint8_t *change) {
    return sum_words(e, column, change);
}

static uint32_t term_of(const estimate *e, unsigned column, const uint8_t *change) {
    return e->has_avx2 ? sum_words_avx2(e, column, change) : sum_words(e, column, change);
}

void estimate_prepare(estimate *e, const keys *k, const shape *s, uint64_t row,
                      const uint8_t *blocks, size_t length) {
    static const uint8_t no_change[MAX_BLOCK_SIZE];
    const size_t capacity = row_capacity(s);
    uint8_t key[MAC_KEY_SIZE];
    uint8_t tag[TAG_SIZE];
    tag_row(k, s, row, blocks, length, key, tag);
    e->block_size = s->block_size;
    e->blocks = blocks;
    e->has_avx2 = strstr(gf2n_cpu_features(), "avx2") != NULL;
    e->mismatch = (uint32_t)(load_le(tag + 12, 4) - load_le(blocks + capacity + 12, 4));
    set_weights(e, key, capacity / 2);
    for (unsigned j = 0; j < s->data_columns; j++)
        e->terms[j] = term_of(e, j, no_change);
    sodium_memzero(key, sizeof key);
    sodium_memzero(tag, sizeof tag);
}

uint32_t estimate_change(const estimate *e, unsigned column, const uint8_t *change) {
    return term_of(e, column, change) - e->terms[column];
}

bool estimate_allows(const estimate *e, uint32_t changes) {
    return e->mismatch + changes + TOLERANCE < 2 * TOLERANCE;
}
