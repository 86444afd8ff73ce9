#include "erasure/locator.h"

#include <stdlib.h>
#include <string.h>

#include "erasure/matrices.h"

/* The address of element i of a packed array. */
#define AT(array, i) ((array) + (i)*size)

/* By partial fractions, a generalized Cauchy code's weights are 1 / (factor * Q) for a parity shard
 * and factor / Q for a data shard, where Q is the product of its distances from the parity shards.
 * The factors can be read off the matrix's first row and column. Leaving out an absent shard then
 * multiplies each weight by its distance from that one, which for parity cancels a part of Q. */
static void find_weights(const gf2n_erasure *code, const bool present[], const uint8_t *points,
                         uint8_t *weights, uint8_t *divisors, uint8_t *scratch) {
    const gf2n_field *f = code->field;
    const size_t size = f->element_size;
    const size_t k = code->k;
    const size_t total = k + code->m;

    memcpy(weights, code->rows, k * size);
    gf2n_multiply_by_distances(f, weights, points, k, AT(points, k), scratch);
    for (size_t d = 0; d < k; d++)
        gf2n_one(f, AT(divisors, d));
    for (size_t p = k; p < total; p++) {
        memcpy(AT(weights, p), weights, size);
        memcpy(AT(divisors, p), matrix_row(code, p - k), size);
    }
    gf2n_multiply_by_distances(f, AT(divisors, k), AT(points, k), code->m, points, scratch);

    for (size_t shard = 0; shard < total; shard++) {
        if (shard >= k && present[shard])
            gf2n_multiply_by_distances(f, divisors, points, total, AT(points, shard), scratch);
        if (shard < k && !present[shard])
            gf2n_multiply_by_distances(f, weights, points, total, AT(points, shard), scratch);
    }
    gf2n_div(f, weights, weights, divisors, total);
}

gf2n_status gf2n_locator_init(gf2n_locator *l, const gf2n_erasure *code, const bool present[]) {
    const gf2n_field *f = code->field;
    const size_t size = f->element_size;
    const size_t total = code->k + code->m;
    *l = (gf2n_locator){.field = f};
    for (size_t shard = 0; shard < total; shard++)
        l->count += present[shard];
    const size_t r = l->spare = l->count - code->k;

    if (r == 0)
        return GF2N_OK;

    l->shards = calloc(total + 2 * r, sizeof *l->shards);
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): k is at least 1 */
    l->points = calloc(total, size);
    l->checks = calloc(r * l->count, size);
    l->recurrence = calloc(r + 1 + (r / 2) * (r / 2), size);
    l->scratch = calloc(3 * total + 3 * (r + 1), size);
    if (l->shards == NULL || l->points == NULL || l->checks == NULL || l->recurrence == NULL ||
        l->scratch == NULL)
        return GF2N_ERR_MEMORY;
    l->suspects = l->shards + total;
    l->roots = l->suspects + r;
    l->to_errors = AT(l->recurrence, r + 1);

    uint8_t *weights = l->scratch;
    gf2n_matrix_points(code, l->points);
    find_weights(code, present, l->points, weights, AT(weights, total), AT(weights, 2 * total));
    for (size_t shard = 0, i = 0; shard < total; shard++) {
        if (!present[shard])
            continue;
        memmove(AT(l->points, i), AT(l->points, shard), size);
        memcpy(AT(l->checks, i), AT(weights, shard), size);
        l->shards[i++] = (uint32_t)shard;
    }
    for (size_t t = 1; t < r; t++)
        gf2n_mul(f, AT(l->checks, t * l->count), AT(l->checks, (t - 1) * l->count), l->points,
                 l->count);
    return GF2N_OK;
}

void gf2n_locator_release(gf2n_locator *l) {
    free(l->shards);
    free(l->points);
    free(l->checks);
    free(l->recurrence);
    free(l->scratch);
}

/* Berlekamp-Massey, without inversions: the shortest recurrence that the syndromes obey. Returns
 * its length L, which is the number of errors. It leaves in the first L + 1 elements of scratch a
 * polynomial whose roots are their points, highest term first. */
static size_t shortest_recurrence(const gf2n_locator *l, const uint8_t *syndromes) {
    const gf2n_field *f = l->field;
    const size_t size = f->element_size;
    const size_t r = l->spare;
    uint8_t *current = l->scratch;
    uint8_t *previous = AT(current, r + 1);
    uint8_t *saved = AT(previous, r + 1);
    uint8_t *reversed = AT(saved, r + 1);
    uint8_t previous_discrepancy[GF2N_MAX_SYMBOL_SIZE];

    memset(current, 0, 2 * (r + 1) * size);
    gf2n_one(f, current);
    gf2n_one(f, previous);
    gf2n_one(f, previous_discrepancy);
    for (size_t t = 0; t < r; t++)
        memcpy(AT(reversed, r - 1 - t), AT(syndromes, t), size);

    size_t length = 0;
    size_t previous_length = 0;
    for (size_t t = 0, shift = 1; t < r; t++, shift++) {
        uint8_t discrepancy[GF2N_MAX_SYMBOL_SIZE];
        gf2n_dot(f, discrepancy, current, AT(reversed, r - 1 - t), length + 1);
        if (!symbol_is_nonzero(discrepancy, size))
            continue;
        memcpy(saved, current, (length + 1) * size);
        gf2n_scale(f, current, previous_discrepancy, current, length + 1);
        gf2n_scale_add(f, AT(current, shift), discrepancy, previous, previous_length + 1);
        if (2 * length <= t) {
            memcpy(previous, saved, (length + 1) * size);
            memcpy(previous_discrepancy, discrepancy, size);
            previous_length = length;
            length = t + 1 - length;
            shift = 0;
        }
    }
    return length;
}

/* Tries that polynomial at every present shard's point, and returns how many are roots. */
static size_t find_roots(const gf2n_locator *l, size_t degree) {
    const size_t size = l->field->element_size;
    const uint8_t *polynomial = l->scratch;
    uint8_t *values = AT(l->scratch, l->spare + 1);
    /* Each row of checks is a power of the points, times weights that are never zero. */
    gf2n_scale(l->field, values, AT(polynomial, degree), l->checks, l->count);
    for (size_t t = 1; t <= degree; t++)
        gf2n_scale_add(l->field, values, AT(polynomial, degree - t), AT(l->checks, t * l->count),
                       l->count);

    size_t found = 0;
    for (size_t i = 0; i < l->count; i++)
        if (!symbol_is_nonzero(AT(values, i), size))
            l->roots[found++] = (uint32_t)i;
    return found;
}

/* Applied to the syndromes, a polynomial's coefficients sum weight * polynomial(point) * error. So
 * multiples of the product of (z + point) over the suspects see none of their errors, and that
 * product without one factor sees one error alone. */
static void follow_suspects(const gf2n_locator *l) {
    const gf2n_field *f = l->field;
    const size_t size = f->element_size;
    const size_t e = l->suspect_count;
    uint8_t *product = l->recurrence; /* lowest term first */
    uint8_t *shifted = l->scratch;
    uint8_t *scales = AT(shifted, e + 1);

    gf2n_one(f, product);
    for (size_t i = 0; i < e; i++) {
        memset(shifted, 0, size);
        memcpy(AT(shifted, 1), product, (i + 1) * size);
        gf2n_scale_add(f, shifted, AT(l->points, l->suspects[i]), product, i + 1);
        memcpy(product, shifted, (i + 2) * size);
    }

    memset(scales, 0, e * size);
    for (size_t i = 0; i < e; i++) {
        const size_t suspect = l->suspects[i];
        uint8_t *quotient = AT(l->to_errors, i * e);
        for (size_t t = e; t-- > 0;) {
            memcpy(AT(quotient, t), AT(product, t + 1), size);
            if (t + 1 < e)
                gf2n_scale_add(f, AT(quotient, t), AT(l->points, suspect), AT(quotient, t + 1), 1);
            gf2n_scale_add(f, AT(scales, i), AT(quotient, t), AT(l->checks, t * l->count + suspect),
                           1);
        }
    }
    gf2n_inv(f, scales, scales, e);
    for (size_t i = 0; i < e; i++)
        gf2n_scale(f, AT(l->to_errors, i * e), AT(scales, i), AT(l->to_errors, i * e), e);
}

bool gf2n_locator_suspect(gf2n_locator *l, const uint8_t *syndromes, size_t room) {
    const size_t errors = shortest_recurrence(l, syndromes);
    if (2 * errors > l->spare || find_roots(l, errors) != errors)
        return false;

    /* Keeping a few saves a search each time damage alternates between shards. */
    const size_t most = GF2N_MIN(room, errors + 4);
    size_t count = errors;
    for (size_t i = 0; i < l->suspect_count && count < most; i++) {
        size_t match = 0;
        while (match < errors && l->roots[match] != l->suspects[i])
            match++;
        if (match == errors)
            l->roots[count++] = l->suspects[i];
    }
    memcpy(l->suspects, l->roots, count * sizeof *l->roots);
    l->suspect_count = count;
    follow_suspects(l);
    return true;
}
