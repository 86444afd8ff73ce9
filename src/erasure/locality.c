#include "erasure/locality.h"

GF2N_INLINE uint32_t is_in_row(const gf2n_erasure *code, size_t row, size_t column) {
    const size_t size = code->field->element_size;
    return (uint32_t)symbol_is_nonzero(matrix_row(code, row) + column * size, size);
}

const uint32_t *gf2n_weigh_rows(const gf2n_erasure *code, gf2n_pool *pool) {
    uint32_t *weights = gf2n_pool_take(pool, code->m, sizeof *weights);
    for (size_t row = 0; weights != NULL && row < code->m; row++) {
        uint32_t weight = 0;
        for (size_t column = 0; column < code->k; column++)
            weight += is_in_row(code, row, column);
        weights[row] = weight;
    }
    return weights;
}

/* Makes public a number that is at most `most`. */
static size_t declassify_number(uint64_t secret, size_t most) {
    size_t number = 0;
    for (unsigned bit = 0; most >> bit != 0; bit++)
        number |= (size_t)declassify(secret >> bit & 1) << bit;
    return number;
}

/* Of the present rows with this one lost shard, the first of the lightest; or m if there is none.
 */
static size_t lightest_row(const gf2n_erasure *code, const bool present[], const uint32_t *losses,
                           size_t shard) {
    uint64_t best = code->m;
    uint64_t best_weight = code->k + 1;
    for (size_t row = 0; row < code->m; row++) {
        if (!present[code->k + row])
            continue;
        const uint64_t weight = code->row_weights[row];
        const uint64_t is_lighter = (weight - best_weight) >> 63;
        const uint64_t mask =
            secret_mask(is_lighter & is_in_row(code, row, shard) & ~is_nonzero(losses[row] ^ 1));
        best ^= (best ^ row) & mask;
        best_weight ^= (best_weight ^ weight) & mask;
    }
    return declassify_number(best, code->m);
}

gf2n_offers gf2n_offer_parity(const gf2n_erasure *code, gf2n_pool *work, const bool present[],
                              gf2n_point_list lost, gf2n_point_list wanted) {
    const size_t k = code->k;
    const size_t m = code->m;
    uint32_t *shards = gf2n_pool_take(work, 3 * (uint64_t)m, sizeof *shards);
    gf2n_offers offers = {.shards = shards};
    if (shards == NULL)
        return offers;
    uint32_t *losses = shards + m; /* in each row */
    uint32_t *is_left = losses + m;
    for (size_t row = 0; row < m; row++) {
        uint32_t count = 0;
        is_left[row] = present[k + row];
        for (size_t i = 0; present[k + row] && i < lost.count; i++)
            count += is_in_row(code, row, lost.listed[i]);
        losses[row] = count;
    }

    for (size_t i = 0; i < wanted.count && point_at(wanted, i) < k; i++) {
        const size_t row = lightest_row(code, present, losses, point_at(wanted, i));
        if (row < m) {
            is_left[row] = false;
            shards[offers.count++] = (uint32_t)(k + row);
        }
    }
    offers.lone_count = offers.count;
    for (size_t row = 0; row < m; row++)
        if (is_left[row])
            shards[offers.count++] = (uint32_t)(k + row);
    return offers;
}
