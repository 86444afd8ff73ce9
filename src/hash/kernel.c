/* GHASH and POLYVAL, on one instruction set. */
#define GF2N_WORDS 2

#include "cpu/cpu.h"
#include "hash/blocks.h"
#include "hash/ops.h"

enum { STEP = sizeof(blocks) };

/* Karatsuba's three products, each summed over a run. */
typedef struct block_sum {
    blocks low, crossed, high;
} block_sum;

GF2N_INLINE blocks sum_of_words(blocks a) {
    return blocks_xor(a, blocks_swap_words(a));
}

GF2N_INLINE block_sum product_of(blocks a, blocks b, blocks sum_of_b) {
    return (block_sum){blocks_mul_lows(a, b), blocks_mul_lows(sum_of_words(a), sum_of_b),
                       blocks_mul_highs(a, b)};
}

/* sum += a times the powers at this offset. */
GF2N_INLINE void add_products(block_sum *sum, blocks a, const hash_key *key, size_t at) {
    const block_sum p = product_of(a, blocks_load(key->powers + at), blocks_load(key->sums + at));
    sum->low = blocks_xor(sum->low, p.low);
    sum->crossed = blocks_xor(sum->crossed, p.crossed);
    sum->high = blocks_xor(sum->high, p.high);
    GF2N_VECTOR_BARRIER(sum->low);
    GF2N_VECTOR_BARRIER(sum->crossed);
    GF2N_VECTOR_BARRIER(sum->high);
}

/* a / x^64. The modulus is 1 in its low word, so adding it times a's low word clears that word. */
GF2N_INLINE blocks lowered(blocks a) {
    return blocks_xor(blocks_swap_words(a), blocks_mul_lows(a, blocks_of(HASH_MIDDLE_TERMS, 0)));
}

GF2N_INLINE blocks reduced(block_sum sum) {
    const blocks middle = blocks_xor(sum.crossed, blocks_xor(sum.low, sum.high));
    return blocks_xor(sum.high, lowered(blocks_xor(middle, lowered(sum.low))));
}

GF2N_INLINE blocks oriented(blocks a, bool reverses) {
    return reverses ? blocks_reverse_bytes(a) : a;
}

/* Of 1 to HASH_RUN_SIZE bytes. Only the first step waits for the run before, so it goes last. */
GF2N_INLINE blocks add_run(const hash_key *key, blocks state, const uint8_t *data, size_t size,
                           bool reverses) {
    const size_t first = (HASH_RUN_SIZE - size) / HASH_BLOCK_SIZE * HASH_BLOCK_SIZE;
    const size_t whole = size / STEP * STEP;
    const blocks zero = blocks_of(0, 0);
    block_sum sum = {zero, zero, zero};
    for (size_t at = STEP; at < whole; at += STEP)
        add_products(&sum, oriented(blocks_load(data + at), reverses), key, first + at);
    blocks start = whole < size ? blocks_load_first(data + whole, size - whole) : zero;
    if (whole > 0 && whole < size)
        add_products(&sum, oriented(start, reverses), key, first + whole);
    if (whole > 0)
        start = blocks_load(data);
    add_products(&sum, blocks_xor(oriented(start, reverses), state), key, first);
    return blocks_total(reduced(sum));
}

GF2N_INLINE void update(const hash_key *key, uint8_t *acc, const uint8_t *data, size_t size,
                        bool reverses) {
    blocks state = oriented(blocks_load_block(acc), reverses);
    for (size_t at = 0; at < size; at += HASH_RUN_SIZE)
        state =
            add_run(key, state, data + at, GF2N_MIN(size - at, (size_t)HASH_RUN_SIZE), reverses);
    blocks_store_first(acc, HASH_BLOCK_SIZE, oriented(state, reverses));
}

static void op_update(const hash_key *key, uint8_t *acc, const uint8_t *data, size_t size) {
    if (key->reverses)
        update(key, acc, data, size, true);
    else
        update(key, acc, data, size, false);
}

GF2N_INLINE void store_times_x(uint8_t *p) {
    const uint64_t low = load_le(p, 8);
    const uint64_t high = load_le(p + 8, 8);
    const uint64_t overflow = secret_mask(high >> 63);
    store_le(p, 8, low << 1 ^ (overflow & 1));
    store_le(p + 8, 8, high << 1 ^ low >> 63 ^ (overflow & HASH_MIDDLE_TERMS));
}

/* The powers that are known, times the highest of them, are as many again. */
static void op_prepare(hash_key *key, const uint8_t *given) {
    uint8_t *const end = key->powers + HASH_RUN_SIZE;
    blocks_store_first(end - HASH_BLOCK_SIZE, HASH_BLOCK_SIZE,
                       oriented(blocks_load_block(given), key->reverses));
    if (key->reverses)
        store_times_x(end - HASH_BLOCK_SIZE);

    GF2N_UNROLLED_FOR (unsigned level = 0; HASH_BLOCK_SIZE << level < HASH_RUN_SIZE; level++) {
        const size_t known = (size_t)HASH_BLOCK_SIZE << level;
        const blocks highest = blocks_repeat(end - known);
        for (size_t at = 0; at < known; at += STEP) {
            const blocks lower = level == 0 ? highest : blocks_load(end - known + at);
            blocks_store_first(end - 2 * known + at, GF2N_MIN(known, (size_t)STEP),
                               reduced(product_of(lower, highest, sum_of_words(highest))));
        }
    }
    for (size_t at = 0; at < HASH_RUN_SIZE; at += STEP)
        blocks_store_first(key->sums + at, STEP, sum_of_words(blocks_load(key->powers + at)));
}

const gf2n_hash_ops GF2N_PASTE(gf2n_, hash_ops, _, GF2N_ISA) = {
    .needs = GF2N_ISA_NEEDS,
    .prepare = op_prepare,
    .update = op_update,
};
