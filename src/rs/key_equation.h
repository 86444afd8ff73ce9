/* Berlekamp and Massey's algorithm, in variable time. It finds the least locator C for which C S,
 * where S is the polynomial of the syndromes, has no terms from the degree of C up to the parity.
 *
 * The textbook finds each discrepancy by a sum of products, which suits vectors badly. But that sum
 * is a coefficient of C S, and every step is linear, so here C S is carried along behind C in one
 * array. A step is then one scaled and shifted addition of arrays, the next discrepancy is a byte
 * to read, and at the end C S is the evaluator.
 */
#ifndef GF2N_RS_KEY_EQUATION_H
#define GF2N_RS_KEY_EQUATION_H

#include "isa/byte_lanes.h"
#include "rs/kernels.h"

/* Reading from before its start shifts a candidate up, so there are zeros there. */
typedef struct candidate {
    _Alignas(GF2N_RS_ALIGNMENT) uint8_t room[GF2N_RS_ROOM + 2 * GF2N_RS_ROOM];
} candidate;

/* Returns its start, ready for shifts of up to `parity` places. */
GF2N_INLINE uint8_t *candidate_open(candidate *c, size_t parity) {
    uint8_t *start = c->room + GF2N_RS_ROOM;
    for (size_t cleared = 0; cleared < parity; cleared += sizeof(bytes))
        bytes_store(start - cleared - sizeof(bytes), (bytes){0});
    return start;
}

/* dst = a + factor * b */
GF2N_INLINE void add_multiple(const gf2n_rs_field *field, uint8_t *dst, const uint8_t *a,
                              uint8_t factor, const uint8_t *b, size_t size) {
    const byte_map multiplier = ((const byte_map *)field->multipliers)[factor];
    for (size_t at = 0; at < size; at += sizeof(bytes))
        bytes_store(dst + at, bytes_load(a + at) ^ byte_map_apply(&multiplier, bytes_load(b + at)));
}

GF2N_INLINE void exchange(uint8_t **a, uint8_t **b) {
    uint8_t *first = *a;
    *a = *b;
    *b = first;
}

static inline bool solve_key_equation(const gf2n_rs_field *field, gf2n_key_solution *solution,
                                      const uint8_t *syndromes, size_t parity,
                                      const uint8_t *erased, size_t erasure_count) {
    /* No step goes past the greatest degree that can be mended, so C never spills into C S. */
    const size_t max_degree = (parity + erasure_count) / 2;
    const size_t product_at = max_degree + 1;
    const size_t size = (product_at + parity + sizeof(bytes) - 1) / sizeof(bytes) * sizeof(bytes);

    candidate candidates[3];
    uint8_t *current = candidate_open(&candidates[0], parity);
    uint8_t *earlier =
        candidate_open(&candidates[1], parity); /* from before the degree last rose */
    uint8_t *spare = candidate_open(&candidates[2], parity);
    memset(current, 0, size);
    current[0] = 1;
    memcpy(current + product_at, syndromes, parity);

    /* Each erasure at X gives C the factor 1 + X z, which all later candidates keep. */
    for (size_t i = 0; i < erasure_count; i++) {
        add_multiple(field, spare, current, erased[i], current - 1, size);
        exchange(&current, &spare);
    }
    memcpy(earlier, current, size);

    size_t degree = erasure_count;
    size_t shift = 1;
    size_t earlier_log = 0; /* of the discrepancy that `earlier` had */
    uint8_t next = current[product_at + erasure_count];
    for (size_t k = erasure_count; k < parity; k++, shift++) {
        const uint8_t discrepancy = next;
        next = current[product_at + k + 1];
        if (discrepancy == 0)
            continue;
        /* The next discrepancy is also worked out by itself, so as not to wait for the vectors. */
        const size_t log = field->log[discrepancy];
        const size_t factor_log = log + GF2N_RS_ORDER - earlier_log;
        const uint8_t *shifted = earlier - shift;
        next ^= field->power[factor_log + field->log[shifted[product_at + k + 1]]];
        add_multiple(field, spare, current, field->power[factor_log], shifted, size);
        exchange(&current, &spare);
        if (2 * degree <= k + erasure_count) {
            degree = k + 1 + erasure_count - degree;
            if (degree > max_degree)
                return false;
            exchange(&earlier, &spare);
            earlier_log = log;
            shift = 0;
        }
    }
    solution->degree = degree;
    solution->evaluator_at = product_at;
    memcpy(solution->coefficients, current, size);
    return true;
}

#endif
