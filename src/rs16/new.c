/* Making and freeing the codes of rs16/code.h. */
#include <stdlib.h>

#include "rs16/code.h"

enum { MAX_DEGREE = 16, MOST_FOR_TWO_DIGITS = 10 };

/* The inverse of the step modulo the order, or 0 if it has none. */
static uint32_t inverse_of_step(uint32_t step, uint32_t order) {
    for (uint32_t inverse = 1; step < order && inverse < order; inverse++)
        if (step * inverse % order == 1)
            return inverse;
    return 0;
}

/* Returns false if x is not primitive. */
static bool fill_logarithms(const gf2n_rs16 *rs, uint32_t log_of_x) {
    const uint32_t modulus = (rs->order + 1) | (uint32_t)rs->field->spec->modulus_tail.words[0];
    uint32_t power = 1;
    for (uint32_t i = 0; i < rs->order; i++) {
        if (power == 1 && i > 0)
            return false;
        const uint32_t log = i * log_of_x % rs->order;
        rs->log[power] = (uint16_t)log;
        rs->power[log] = rs->power[log + rs->order] = (uint16_t)power;
        power = 2 * power > rs->order ? 2 * power ^ modulus : 2 * power;
    }
    return true;
}

/* Writes the generator, highest term first, without its leading 1. Its roots are a geometric
 * series, so by Gauss's binomial theorem each coefficient is a simple multiple of the one before.
 */
static void find_generator(const gf2n_rs16 *rs, uint16_t *tail) {
    uint32_t log = 0;
    for (uint32_t k = 1; k <= rs->parity; k++) {
        log += rs->first_root + k - 1 + rs->log[rs->power[rs->parity - k + 1] ^ 1];
        log = (log + rs->order - rs->log[rs->power[k] ^ 1]) % rs->order;
        tail[k - 1] = rs->power[log];
    }
}

/* The rows of a symbol that stands for this remainder. */
static void fill_rows(const gf2n_rs16 *rs, uint16_t *row, const uint16_t *remainder) {
    for (size_t digit = 0; digit < digit_count(rs->digit_bits); digit++) {
        for (uint32_t value = 0; value >> rs->digit_bits == 0; value++, row += rs->width) {
            const uint32_t symbol = value << digit * rs->digit_bits;
            for (size_t j = 0; symbol > 0 && symbol <= rs->order && j < rs->parity; j++)
                row[j] = times_power(rs, remainder[j], rs->log[symbol]);
        }
    }
}

/* The last symbol of a shift stands for z^parity, and each one before for z times the next. The
 * remainder's room is zeroed, and has one symbol to spare. */
static void fill_every_row(gf2n_rs16 *rs, uint16_t *tail, uint16_t *remainder) {
    find_generator(rs, tail);
    memcpy(remainder, tail, rs->parity * sizeof *tail);
    for (size_t place = GF2N_RS16_SHIFT; place-- > 0;) {
        fill_rows(rs, rs->rows + place * GF2N_RS16_ROWS / GF2N_RS16_SHIFT * rs->width, remainder);
        const uint16_t overflow = remainder[0];
        for (size_t j = 0; j < rs->parity; j++)
            remainder[j] = remainder[j + 1] ^ times_power(rs, overflow, rs->log[tail[j]]);
    }
}

gf2n_status gf2n_rs16_new(gf2n_rs16 **out, const gf2n_field *f, unsigned parity,
                          unsigned first_root, unsigned step) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (f == NULL)
        return GF2N_ERR_ARGUMENT;
    const unsigned degree = f->spec->degree;
    if (degree > MAX_DEGREE || f->basis != GF2N_BASIS_POLYNOMIAL)
        return GF2N_ERR_UNSUPPORTED;
    const uint32_t order = (UINT32_C(1) << degree) - 1;
    const uint32_t log_of_x = inverse_of_step(step, order);
    if (parity == 0 || parity >= order || first_root > order || log_of_x == 0)
        return GF2N_ERR_ARGUMENT;

    const size_t width =
        ((size_t)parity + GF2N_RS16_VECTOR - 1) / GF2N_RS16_VECTOR * GF2N_RS16_VECTOR;
    const size_t symbols = (GF2N_RS16_ROWS + 2) * width + 3 * (size_t)order + 2;
    gf2n_rs16 *rs = calloc(1, sizeof *rs + symbols * sizeof(uint16_t));
    if (rs == NULL)
        return GF2N_ERR_MEMORY;
    *rs = (gf2n_rs16){.field = f,
                      .order = order,
                      .parity = parity,
                      .first_root = first_root % order,
                      .width = width,
                      .digit_bits = degree <= MOST_FOR_TWO_DIGITS ? 5 : 4};
    rs->log = rs->rows + GF2N_RS16_ROWS * width;
    rs->power = rs->log + order + 1;
    if (!fill_logarithms(rs, log_of_x)) {
        free(rs);
        return GF2N_ERR_UNSUPPORTED;
    }
    uint16_t *spare = rs->power + 2 * (size_t)order;
    fill_every_row(rs, spare, spare + width);
    *out = rs;
    return GF2N_OK;
}

void gf2n_rs16_free(gf2n_rs16 *rs) {
    free(rs);
}
