/* The stages of decoding, over an instruction set's kernels. */
#include <string.h>

#include "rs/code.h"

/* The leading zeros of a shortened block would add nothing, so their rows are skipped. */
void gf2n_rs_parity(const gf2n_rs *rs, uint8_t *parity, const uint8_t *block, size_t length) {
    rs->kernels->sum_rows(&rs->field, parity,
                          &(gf2n_row_sum){.matrix = &rs->to_parity,
                                          .first_row = GF2N_RS_ORDER - length,
                                          .factors = block,
                                          .end = length - rs->parity,
                                          .step = 1,
                                          .columns = rs->parity});
}

/* The parity that a block has, less the parity that its message should have, is its remainder
 * modulo the generator. That has the same syndromes, and is far shorter. */
bool gf2n_rs_find_syndromes(const gf2n_rs *rs, gf2n_rs_decoding *d, const uint8_t *block,
                            size_t length) {
    const size_t parity = rs->parity;
    const uint8_t *received = block + length - parity;
    _Alignas(GF2N_RS_ALIGNMENT) uint8_t remainder[GF2N_RS_ROOM];
    gf2n_rs_parity(rs, remainder, block, length);
    if (memcmp(remainder, received, parity) == 0)
        return false;
    for (size_t i = 0; i < parity; i++)
        remainder[i] ^= received[i];
    rs->kernels->sum_rows(&rs->field, d->syndromes,
                          &(gf2n_row_sum){.matrix = &rs->to_syndromes,
                                          .factors = remainder,
                                          .end = parity,
                                          .step = 1,
                                          .columns = parity});
    return true;
}

bool gf2n_rs_find_locator(const gf2n_rs *rs, gf2n_rs_decoding *d, size_t length,
                          const uint8_t *erasures, size_t erasure_count) {
    uint8_t erased[GF2N_RS_ROOM];
    for (size_t i = 0; i < erasure_count; i++)
        erased[i] = rs->location[length - 1 - erasures[i]];
    return rs->kernels->solve_key_equation(&rs->field, &d->key, d->syndromes, rs->parity, erased,
                                           erasure_count);
}

/* Sums the terms first, first + step and so on below `end` of a polynomial, at 1 / X for each d
 * below `count`. */
static void evaluate(const gf2n_rs *rs, uint8_t *values, size_t count, const uint8_t *coefficients,
                     size_t first, size_t step, size_t end) {
    rs->kernels->sum_rows(&rs->field, values,
                          &(gf2n_row_sum){.matrix = &rs->to_values,
                                          .first_row = first,
                                          .factors = coefficients + first,
                                          .end = end - first,
                                          .step = step,
                                          .columns = count});
}

/* A locator with as many distinct roots inside the block as its degree makes the syndromes those of
 * errors at these roots, so taking the errors away is sure to leave a codeword. One with fewer
 * has a repeated root, a root outside the field, or one in the missing part of a shortened block.
 */
bool gf2n_rs_find_roots(const gf2n_rs *rs, gf2n_rs_decoding *d, size_t length) {
    _Alignas(GF2N_RS_ALIGNMENT) uint8_t even_values[GF2N_RS_ROOM];
    evaluate(rs, even_values, length, d->key.coefficients, 0, 2, d->key.degree + 1);
    evaluate(rs, d->odd_values, length, d->key.coefficients, 1, 2, d->key.degree + 1);
    return rs->kernels->find_equal(d->roots, even_values, d->odd_values, length) == d->key.degree;
}

/* Forney's formula. The odd terms are z times the locator's derivative, which is not 0 at a simple
 * root, and so Y = X^-first_root * evaluator(1 / X) / odd terms(1 / X). */
void gf2n_rs_find_errors(const gf2n_rs *rs, gf2n_rs_decoding *d) {
    const gf2n_rs_field *field = &rs->field;
    const size_t count = d->key.degree;
    _Alignas(GF2N_RS_ALIGNMENT) uint8_t values[GF2N_RS_ROOM];
    evaluate(rs, values, d->roots[count - 1] + 1U, d->key.coefficients + d->key.evaluator_at, 0, 1,
             count);
    for (size_t i = 0; i < count; i++) {
        const size_t root = d->roots[i];
        const int log = rs->weight_log[root] + field->log[values[root]] + GF2N_RS_ORDER -
                        field->log[d->odd_values[root]];
        d->errors[i] = field->power[log];
    }
}
