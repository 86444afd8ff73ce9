/* Products of polynomials of any count of words.
 *
 * Here a vector's lanes are not different elements but successive words of one. Column k of a
 * product is the sum of a_i b_(k-i), so one word of a in every lane, times a vector loaded from b,
 * feeds LANES columns at once. Columns are independent, so a caller that wants half of a product
 * pays for half. Above a threshold, Karatsuba's method halves the operands first.
 */
#ifndef GF2N_RUNTIME_LONG_PRODUCT_H
#define GF2N_RUNTIME_LONG_PRODUCT_H

#include "core/run_time_spec.h"
#include "isa/isa.h"

_Static_assert(sizeof(word) == sizeof(uint64_t) * LANES, "every lane must count");

/* Room for a whole product, and for the rest of its last vector. */
typedef uint64_t long_product[2 * GF2N_MAX_WORDS + GF2N_MAX_LANES];

GF2N_INLINE word word_at(const uint64_t *p) {
    word a;
    memcpy(&a, p, sizeof a);
    return a;
}

GF2N_INLINE void word_put(uint64_t *p, word a) {
    memcpy(p, &a, sizeof a);
}

/* Each lane of a moved to the next, with the last of the vector before it in the first. */
GF2N_INLINE word lanes_up(word before GF2N_UNUSED, word a GF2N_UNUSED) {
#if LANES == 1
    return before;
#elif LANES == 2
    return (word){before[1], a[0]};
#elif LANES == 4
    return (word){before[3], a[0], a[1], a[2]};
#else
    return (word){before[7], a[0], a[1], a[2], a[3], a[4], a[5], a[6]};
#endif
}

/* r = words first to end - 1 of a * b, written as whole vectors. The first of them lacks what the
 * column below would add. b lies between margins of LANES - 1 zeros. */
GF2N_INLINE void product_range(uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b,
                               size_t b_words, size_t first, size_t end) {
    word carries = word_from(0);
    for (size_t k = first; k < end; k += LANES, r += LANES) {
        wide columns = {0};
        const size_t last = GF2N_MIN(a_words, k + LANES);
        for (size_t i = k < b_words ? 0 : k + 1 - b_words; i < last; i++)
            columns = wide_xor(columns, word_mul(word_from(a[i]), word_at(b + k - i), 64));
        word_put(r, wide_low(columns) ^ lanes_up(carries, wide_high(columns)));
        carries = wide_high(columns);
    }
}

/* The most words that are multiplied without splitting. A product in plain C costs many
 * additions, and one in hardware about one. */
enum { SCHOOLBOOK_WORDS = LANES == 1 ? 2 : 10 * LANES };

static inline void schoolbook_product(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                      size_t words) {
    static const uint64_t ones_then_zeros[2 * GF2N_MAX_LANES] = {UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                                 UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                                 UINT64_MAX, UINT64_MAX};
    uint64_t margined[SCHOOLBOOK_WORDS + 2 * LANES];
    size_t at = 0;
    word_put(margined, word_from(0));
    for (; at < words; at += LANES) {
        const word in_use = word_at(ones_then_zeros + GF2N_MAX_LANES - GF2N_MIN(words - at, LANES));
        word_put(margined + LANES + at, word_at(b + at) & in_use);
    }
    word_put(margined + LANES + at, word_from(0));
    product_range(r, a, words, margined + LANES, words, 0, 2 * words);
}

/* Enough for every level of the recursion, each of which takes four times its half. */
typedef uint64_t karatsuba_scratch[4 * GF2N_MAX_WORDS + 4 * GF2N_MAX_LANES];

/* r = a * b, as whole vectors. The halves are whole vectors too, so that is how all is read.
 * NOLINTNEXTLINE(misc-no-recursion): the count of words halves, so the depth is at most 6 */
static GF2N_UNUSED void karatsuba_product(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                          size_t words, uint64_t *scratch) {
    if (words <= SCHOOLBOOK_WORDS) {
        schoolbook_product(r, a, b, words);
        return;
    }
    const size_t low = (words + 2 * LANES - 1) / (2 * LANES) * LANES;
    const size_t high = words - low;
    uint64_t *a_sum = scratch;
    uint64_t *b_sum = a_sum + low;
    uint64_t *middle = b_sum + low;
    for (size_t i = 0; i < low; i++) {
        a_sum[i] = i < high ? a[i] ^ a[low + i] : a[i];
        b_sum[i] = i < high ? b[i] ^ b[low + i] : b[i];
    }
    karatsuba_product(middle, a_sum, b_sum, low, middle + 2 * low);
    karatsuba_product(r, a, b, low, middle + 2 * low);
    karatsuba_product(r + 2 * low, a + low, b + low, high, middle + 2 * low);
    for (size_t i = 0; i < 2 * low; i += LANES) {
        const word upper = i < 2 * high ? word_at(r + 2 * low + i) : word_from(0);
        word_put(middle + i, word_at(middle + i) ^ word_at(r + i) ^ upper);
    }
    for (size_t i = 0; i < words; i += LANES)
        word_put(r + low + i, word_at(r + low + i) ^ word_at(middle + i));
}

/* r = a * a. The squares of the even and of the odd lanes come out apart. */
GF2N_INLINE void long_square(uint64_t *r, const uint64_t *a, size_t words) {
    for (size_t at = 0; at < words; at += LANES) {
        const wide squares = word_sqr(word_at(a + at), 64);
#if LANES == 1
        r[2 * at] = wide_low(squares);
        r[2 * at + 1] = wide_high(squares);
#else
        GF2N_UNROLLED_FOR (size_t pair = 0; pair < LANES; pair += 2) {
            memcpy(r + 2 * (at + pair), (const uint64_t *)&squares.evens + pair, 16);
            memcpy(r + 2 * (at + pair + 1), (const uint64_t *)&squares.odds + pair, 16);
        }
#endif
    }
}

#endif
