/* Decoding, by the stages of rs/stages.c. Polynomials here start with their constant term.
 *
 * The syndromes are first multiplied by 1 + X z for each erasure. Past as many terms, they then
 * obey the recurrence of the other errors alone. */
#include "algebra/recurrence.h"
#include "base/pool.h"
#include "rs16/code.h"

enum { UNROLLED = 8, POSITIONS_AT_ONCE = 1024, MAX_LENGTH = 65535 };

/* With more syndromes, the field's vectors find their recurrence sooner than logarithms do. */
enum { MOST_FOR_LOGS = 64 };

/* In symbols: the six arrays of a decoding. */
#define ROOM(parity) (5 * ((parity) + 2 * GF2N_RS16_VECTOR) + GF2N_RECURRENCE_ROOM(parity))

typedef struct decoding {
    const gf2n_rs16 *rs;
    size_t length;
    const uint16_t *erasures;
    size_t erasure_count;
    size_t degree; /* that the locator must have, if it is to account for the syndromes */
    uint16_t *remainder, *syndromes, *locator, *evaluator, *positions;
    uint8_t *for_recurrence;
} decoding;

static uint32_t log_of_location(const decoding *d, size_t position) {
    return (uint32_t)(d->length - 1 - position);
}

/* Adds to each sums[i] the coefficient times the element whose logarithm is first + i * stride. */
static void add_geometric_series(const gf2n_rs16 *rs, uint16_t *restrict sums, size_t count,
                                 uint16_t coefficient, uint32_t first, uint32_t stride) {
    if (coefficient == 0)
        return;
    const uint16_t *power = rs->power;
    const uint32_t end = 2 * rs->order;
    size_t log = rs->log[coefficient] + first % rs->order;
    for (size_t i = 0; i < count; log -= end) {
        const size_t run = stride > 0 ? (end - 1 - (uint32_t)log) / stride + 1 : count;
        const size_t last = GF2N_MIN(count, i + run);
        for (; i + UNROLLED <= last; i += UNROLLED, log += (size_t)UNROLLED * stride)
            GF2N_UNROLLED_FOR (size_t j = 0; j < UNROLLED; j++)
                sums[i + j] ^= power[log + j * stride];
        for (; i < last; i++, log += stride)
            sums[i] ^= power[log];
    }
}

/* Returns false for a codeword. */
static bool find_syndromes(const decoding *d, const uint16_t *block) {
    const gf2n_rs16 *rs = d->rs;
    const uint16_t *received = block + d->length - rs->parity;
    gf2n_rs16_parity(rs, d->remainder, block, d->length - rs->parity);
    if (memcmp(d->remainder, received, rs->parity * sizeof *received) == 0)
        return false;
    memset(d->syndromes, 0, rs->parity * sizeof *d->syndromes);
    for (uint32_t i = 0, log = rs->parity - 1; i < rs->parity; i++, log--)
        add_geometric_series(rs, d->syndromes, rs->parity, d->remainder[i] ^ received[i],
                             log * rs->first_root, log);
    return true;
}

/* Multiplies by the erasures' factors, modulo z^count. */
static void multiply_by_erasures(const decoding *d, uint16_t *a, size_t count) {
    for (size_t i = 0; i < d->erasure_count; i++)
        for (size_t j = count - 1; j > 0; j--)
            a[j] ^= times_power(d->rs, a[j - 1], log_of_location(d, d->erasures[i]));
}

static uint16_t symbol_at(const uint8_t *packed, size_t i) {
    return (uint16_t)load_le(packed + 2 * i, 2);
}

static void dot_by_logs(const void *code, uint8_t *sum, const uint8_t *a, const uint8_t *b,
                        size_t count) {
    const gf2n_rs16 *rs = code;
    uint16_t total = 0;
    for (size_t i = 0; i < count; i++)
        if (symbol_at(b, i) != 0)
            total ^= times_power(rs, symbol_at(a, i), rs->log[symbol_at(b, i)]);
    store_le(sum, 2, total);
}

static void scale_by_logs(const void *code, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                          size_t count, bool add) {
    const gf2n_rs16 rs = *(const gf2n_rs16 *)code; /* a copy, which dst cannot alias */
    const uint32_t log = rs.log[symbol_at(c, 0)];
    for (size_t i = 0; i < count; i++)
        store_le(dst + 2 * i, 2,
                 times_power(&rs, symbol_at(a, i), log) ^ (add ? symbol_at(dst, i) : 0));
}

static bool solve_key_equation(decoding *d) {
    const gf2n_rs16 *rs = d->rs;
    const size_t size = rs->field->element_size;
    const size_t spare = rs->parity - d->erasure_count;
    uint8_t *packed = (uint8_t *)d->remainder;
    multiply_by_erasures(d, d->syndromes, rs->parity);
    for (size_t i = 0; i < spare; i++)
        store_le(packed + i * size, size, d->syndromes[d->erasure_count + i]);
    const gf2n_recurrence_ops by_logs = {rs, dot_by_logs, scale_by_logs};
    const bool suits_logs = size == 2 && spare <= MOST_FOR_LOGS;
    const size_t errors = gf2n_shortest_recurrence(rs->field, suits_logs ? &by_logs : NULL,
                                                   d->for_recurrence, packed, spare);
    if (2 * errors > spare)
        return false;

    d->degree = errors + d->erasure_count;
    memset(d->locator, 0, (d->degree + 1) * sizeof *d->locator);
    memset(d->evaluator, 0, d->degree * sizeof *d->evaluator);
    for (size_t i = 0; i <= errors; i++) {
        d->locator[i] = (uint16_t)load_le(d->for_recurrence + i * size, size);
        for (size_t j = i; j < d->degree && d->locator[i] != 0; j++)
            d->evaluator[j] ^= times_power(rs, d->syndromes[j - i], rs->log[d->locator[i]]);
    }
    multiply_by_erasures(d, d->locator, d->degree + 1);
    return true;
}

/* Lists the positions at whose 1 / X the locator is zero. Returns whether it has all its roots
 * there.
 */
static bool find_roots(const decoding *d) {
    size_t found = 0;
    for (size_t first = 0; first < d->length && found < d->degree; first += POSITIONS_AT_ONCE) {
        const size_t count = GF2N_MIN(d->length - first, POSITIONS_AT_ONCE);
        const uint32_t log = d->rs->order - log_of_location(d, first);
        uint16_t values[POSITIONS_AT_ONCE];
        memset(values, 0, count * sizeof *values);
        for (uint32_t k = 1; k <= d->degree; k++)
            add_geometric_series(d->rs, values, count, d->locator[k], k * log, k);
        for (size_t i = 0; i < count; i++)
            if (values[i] == d->locator[0])
                d->positions[found++] = (uint16_t)(first + i);
    }
    return found == d->degree;
}

/* The sum of the terms first, first + step and so on below `end`, at the element with this log. */
static uint16_t sum_of_terms(const gf2n_rs16 *rs, const uint16_t *a, size_t first, size_t step,
                             size_t end, uint32_t log) {
    const uint32_t stride = (uint32_t)(step * log % rs->order);
    uint32_t exponent = (uint32_t)(first * log % rs->order);
    uint16_t sum = 0;
    for (size_t i = first; i < end; i += step) {
        sum ^= times_power(rs, a[i], exponent);
        exponent += exponent + stride < rs->order ? stride : stride - rs->order;
    }
    return sum;
}

/* By Forney's formula. Returns how many symbols it changed. */
static size_t mend(const decoding *d, uint16_t *block, uint16_t *changed) {
    const gf2n_rs16 *rs = d->rs;
    size_t count = 0;
    for (size_t i = 0; i < d->degree; i++) {
        const uint32_t log = rs->order - log_of_location(d, d->positions[i]);
        const uint16_t odd = sum_of_terms(rs, d->locator, 1, 2, d->degree + 1, log);
        const uint16_t error =
            times_power(rs, sum_of_terms(rs, d->evaluator, 0, 1, d->degree, log),
                        (log * rs->first_root + rs->order - rs->log[odd]) % rs->order);
        block[d->positions[i]] ^= error;
        if (error != 0 && changed != NULL)
            changed[count] = d->positions[i];
        count += error != 0;
    }
    return count;
}

static bool are_distinct_positions(const uint16_t *positions, size_t count, size_t length) {
    if (count == 0)
        return true;
    if (positions == NULL || count > length)
        return false;
    uint8_t seen[MAX_LENGTH / 8 + 1];
    memset(seen, 0, length / 8 + 1);
    for (size_t i = 0; i < count; i++) {
        if (positions[i] >= length || seen[positions[i] / 8] >> positions[i] % 8 & 1)
            return false;
        seen[positions[i] / 8] |= (uint8_t)(1U << positions[i] % 8);
    }
    return true;
}

gf2n_status gf2n_rs16_decode(const gf2n_rs16 *rs, uint16_t *block, size_t length,
                             const uint16_t *erasures, size_t erasure_count, uint16_t *changed,
                             size_t *changed_count) {
    if (!gf2n_rs16_is_block(rs, block, length) || !gf2n_rs16_are_symbols(rs, block, length) ||
        !are_distinct_positions(erasures, erasure_count, length))
        return GF2N_ERR_ARGUMENT;
    if (erasure_count > rs->parity)
        return GF2N_ERR_CORRUPT;

    _Alignas(16) uint16_t on_stack[ROOM(GF2N_RS16_STACKED_PARITY)];
    gf2n_pool pool = {0};
    uint16_t *room = rs->parity <= GF2N_RS16_STACKED_PARITY
                         ? on_stack
                         : gf2n_pool_take(&pool, ROOM((size_t)rs->parity), sizeof *room);
    if (room == NULL)
        return GF2N_ERR_MEMORY;
    const size_t apart = rs->width + GF2N_RS16_VECTOR;
    decoding d = {.rs = rs,
                  .length = length,
                  .erasures = erasures,
                  .erasure_count = erasure_count,
                  .remainder = room,
                  .syndromes = room + apart,
                  .locator = room + 2 * apart,
                  .evaluator = room + 3 * apart,
                  .positions = room + 4 * apart,
                  .for_recurrence = (uint8_t *)(room + 5 * apart)};
    const bool is_near = !find_syndromes(&d, block) || (solve_key_equation(&d) && find_roots(&d));
    const size_t count = is_near ? mend(&d, block, changed) : 0;
    if (is_near && changed_count != NULL)
        *changed_count = count;
    gf2n_pool_release(&pool);
    return is_near ? GF2N_OK : GF2N_ERR_CORRUPT;
}
