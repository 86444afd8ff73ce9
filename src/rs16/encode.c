/* The shift register of rs16/code.h, and encoding by it. */
#include "base/pool.h"
#include "rs16/code.h"

enum { SHIFT = GF2N_RS16_SHIFT, VECTOR = GF2N_RS16_VECTOR, MOST_DIGITS = 4 * SHIFT };

GF2N_INLINE void shift_in(const gf2n_rs16 *rs, uint16_t *state, const uint16_t *symbols,
                          unsigned digit_bits) {
    const size_t digits = digit_count(digit_bits);
    const uint16_t *rows[MOST_DIGITS];
    GF2N_UNROLLED_FOR (size_t i = 0; i < SHIFT * digits; i++) {
        const size_t leaving = state[i / digits] ^ symbols[i / digits];
        const size_t digit = leaving >> i % digits * digit_bits & ((1U << digit_bits) - 1);
        rows[i] = rs->rows + (i << digit_bits | digit) * rs->width;
    }
    for (size_t at = 0; at < rs->width; at += VECTOR) {
        uint16_t sum[VECTOR];
        memcpy(sum, state + at + SHIFT, sizeof sum);
        GF2N_UNROLLED_FOR (size_t i = 0; i < SHIFT * digits; i++)
            for (size_t j = 0; j < VECTOR; j++)
                sum[j] ^= rows[i][at + j];
        memcpy(state + at, sum, sizeof sum);
    }
}

/* Leading zeros change no parity, so they fill up the first shift. */
GF2N_INLINE void shift_all_in(const gf2n_rs16 *rs, uint16_t *state, const uint16_t *message,
                              size_t count, unsigned digit_bits) {
    uint16_t first[SHIFT] = {0};
    const size_t odd = count % SHIFT;
    memcpy(first + SHIFT - odd, message, odd * sizeof *message);
    for (size_t end = odd; end <= count; end += SHIFT)
        shift_in(rs, state, end == odd ? first : message + end - SHIFT, digit_bits);
}

void gf2n_rs16_parity(const gf2n_rs16 *rs, uint16_t *parity, const uint16_t *message,
                      size_t count) {
    memset(parity, 0, (rs->width + VECTOR) * sizeof *parity);
    if (rs->digit_bits == 5)
        shift_all_in(rs, parity, message, count, 5);
    else
        shift_all_in(rs, parity, message, count, 4);
}

bool gf2n_rs16_is_block(const gf2n_rs16 *rs, const uint16_t *block, size_t length) {
    return rs != NULL && block != NULL && length > rs->parity && length <= rs->order;
}

bool gf2n_rs16_are_symbols(const gf2n_rs16 *rs, const uint16_t *symbols, size_t count) {
    uint16_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= symbols[i];
    return bits <= rs->order;
}

gf2n_status gf2n_rs16_encode(const gf2n_rs16 *rs, uint16_t *block, size_t length) {
    if (!gf2n_rs16_is_block(rs, block, length) ||
        !gf2n_rs16_are_symbols(rs, block, length - rs->parity))
        return GF2N_ERR_ARGUMENT;
    _Alignas(16) uint16_t on_stack[GF2N_RS16_STACKED_PARITY + VECTOR];
    gf2n_pool pool = {0};
    uint16_t *parity = rs->parity <= GF2N_RS16_STACKED_PARITY
                           ? on_stack
                           : gf2n_pool_take(&pool, rs->width + VECTOR, sizeof *parity);
    if (parity == NULL)
        return GF2N_ERR_MEMORY;
    gf2n_rs16_parity(rs, parity, block, length - rs->parity);
    memcpy(block + length - rs->parity, parity, rs->parity * sizeof *parity);
    gf2n_pool_release(&pool);
    return GF2N_OK;
}
