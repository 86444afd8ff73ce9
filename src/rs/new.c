/* Making and freeing Reed-Solomon codes. A code takes only the modulus from its field, and works
 * out here every constant that encoding and decoding multiply by. */
#include <stdlib.h>

#include "cpu/dispatch.h"
#include "gf256/columns.h"
#include "gf256/ops.h"
#include "isa_list.h"
#include "rs/code.h"

#define DECLARE(isa) extern const gf2n_rs_kernels gf2n_rs_kernels_##isa;
#define ADDRESS(isa) &gf2n_rs_kernels_##isa,

GF2N_EACH_PLANE_ISA(DECLARE)
DEFINE_DISPATCH(best_kernels, gf2n_rs_kernels, GF2N_EACH_PLANE_ISA(ADDRESS))

/* Returns false if x is not primitive. */
static bool fill_logarithms(gf2n_rs_field *field) {
    unsigned power = 1;
    field->log[0] = GF2N_RS_LOG_OF_ZERO;
    for (size_t i = 0; i < GF2N_RS_ORDER; i++) {
        if (power == 1 && i > 0)
            return false;
        field->log[power] = (uint16_t)i;
        for (size_t at = i; at < GF2N_RS_LOG_OF_ZERO; at += GF2N_RS_ORDER)
            field->power[at] = (uint8_t)power;
        power = byte_times_x(field->modulus, power);
    }
    return true;
}

static uint8_t product(const gf2n_rs_field *field, uint8_t a, uint8_t b) {
    return field->power[field->log[a] + field->log[b]];
}

static uint8_t power_of_x(const gf2n_rs_field *field, size_t exponent) {
    return field->power[exponent % GF2N_RS_ORDER];
}

static void set_row(const gf2n_rs *rs, const gf2n_rs_matrix *matrix, size_t row,
                    const uint8_t *elements, size_t columns) {
    rs->kernels->prepare_row(matrix->rows + row * matrix->row_size, elements, columns);
}

/* Polynomials here start with their highest term, as blocks do. */
static void fill_to_parity(const gf2n_rs *rs, size_t first_root, size_t step) {
    const size_t parity = rs->parity;
    uint8_t generator[GF2N_RS_ROOM] = {1};
    for (size_t i = 0; i < parity; i++) {
        const uint8_t root = power_of_x(&rs->field, step * (first_root + i));
        for (size_t j = i + 1; j > 0; j--)
            generator[j] ^= product(&rs->field, generator[j - 1], root);
    }

    /* From z^(parity - 1), each row is z times the one after it, modulo the generator. */
    uint8_t remainder[GF2N_RS_ROOM] = {1};
    for (size_t row = GF2N_RS_ORDER - parity; row-- > 0;) {
        const uint8_t overflow = remainder[0];
        for (size_t j = 0; j < parity; j++)
            remainder[j] = remainder[j + 1] ^ product(&rs->field, overflow, generator[j + 1]);
        set_row(rs, &rs->to_parity, row, remainder, parity);
    }
}

static void fill_decoding_tables(gf2n_rs *rs, size_t first_root, size_t step) {
    const size_t parity = rs->parity;
    const size_t minus_step = GF2N_RS_ORDER - step;
    uint8_t row[GF2N_RS_ROOM];
    for (size_t p = 0; p < parity; p++) {
        for (size_t i = 0; i < parity; i++)
            row[i] = power_of_x(&rs->field, step * (parity - 1 - p) * (first_root + i));
        set_row(rs, &rs->to_syndromes, p, row, parity);
    }
    for (size_t k = 0; k <= parity; k++) {
        for (size_t d = 0; d < GF2N_RS_ORDER; d++)
            row[d] = power_of_x(&rs->field, minus_step * d * k);
        set_row(rs, &rs->to_values, k, row, GF2N_RS_ORDER);
    }
    for (size_t d = 0; d < GF2N_RS_ORDER; d++) {
        rs->location[d] = power_of_x(&rs->field, step * d);
        rs->weight_log[d] = (uint8_t)(minus_step * d * first_root % GF2N_RS_ORDER);
    }
}

/* Makes a code that has its multipliers, and zeroed room for its matrices. */
static gf2n_rs *allocate(const gf2n_rs_kernels *kernels, const gf2n_rs_field *field,
                         size_t parity) {
    const size_t short_row = kernels->row_size(parity);
    const size_t long_row = kernels->row_size(GF2N_RS_ORDER);
    gf2n_rs *rs = calloc(1, sizeof *rs + GF2N_RS_ALIGNMENT + kernels->multipliers_size +
                                GF2N_RS_ORDER * short_row + (parity + 1) * long_row);
    if (rs == NULL)
        return NULL;
    uint8_t *multipliers = aligned_within((uint8_t *)(rs + 1), GF2N_RS_ALIGNMENT);
    uint8_t *rows = multipliers + kernels->multipliers_size;

    rs->kernels = kernels;
    rs->parity = parity;
    rs->to_parity = (gf2n_rs_matrix){rows, short_row};
    rs->to_syndromes = (gf2n_rs_matrix){rows + (GF2N_RS_ORDER - parity) * short_row, short_row};
    rs->to_values = (gf2n_rs_matrix){rows + GF2N_RS_ORDER * short_row, long_row};
    rs->field = *field;
    rs->field.multipliers = multipliers;
    kernels->prepare_multipliers(multipliers, field->modulus);
    return rs;
}

/* Whether x^step, like x, has the order 255 = 3 * 5 * 17. */
static bool is_step(unsigned step) {
    return step < GF2N_RS_ORDER && step % 3 != 0 && step % 5 != 0 && step % 17 != 0;
}

static gf2n_status make_code(gf2n_rs **out, const gf2n_rs_kernels *kernels, unsigned modulus,
                             unsigned parity, unsigned first_root, unsigned step) {
    gf2n_rs_field field = {.modulus = modulus};
    if (!fill_logarithms(&field))
        return GF2N_ERR_UNSUPPORTED;
    gf2n_rs *rs = allocate(kernels, &field, parity);
    if (rs == NULL)
        return GF2N_ERR_MEMORY;
    fill_to_parity(rs, first_root, step);
    fill_decoding_tables(rs, first_root, step);
    *out = rs;
    return GF2N_OK;
}

gf2n_status gf2n_rs_new(gf2n_rs **out, const gf2n_field *f, unsigned parity, unsigned first_root,
                        unsigned step) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (f == NULL || parity == 0 || parity >= GF2N_RS_ORDER || first_root > GF2N_RS_ORDER ||
        !is_step(step))
        return GF2N_ERR_ARGUMENT;
    if (!is_byte_field(f))
        return GF2N_ERR_UNSUPPORTED;
    const bool portable = f->backend == GF2N_BACKEND_PORTABLE;
    return make_code(out, portable ? &gf2n_rs_kernels_portable : best_kernels(), byte_modulus(f),
                     parity, first_root, step);
}

static uint8_t trace(const gf2n_rs_field *field, uint8_t a) {
    uint8_t sum = 0;
    for (unsigned i = 0; i < 8; i++, a = product(field, a, a))
        sum ^= a;
    return sum;
}

/* CCSDS 131.0-B puts the generator's roots evenly on both sides of 127.5. */
gf2n_status gf2n_rs_new_ccsds(gf2n_rs **out, unsigned parity) {
    enum { MODULUS = 0x187, STEP = 11, BASIS_LOG = 117 };
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (parity != 16 && parity != 32)
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status =
        make_code(out, best_kernels(), MODULUS, parity, 128 - parity / 2, STEP);
    if (status != GF2N_OK)
        return status;
    gf2n_rs *rs = *out;
    const gf2n_rs_field *field = &rs->field;
    rs->has_dual_basis = true;
    for (unsigned z = 0; z < 256; z++) {
        unsigned byte = 0;
        for (size_t i = 0; i < 8; i++)
            byte = byte << 1 |
                   trace(field, product(field, (uint8_t)z, power_of_x(field, BASIS_LOG * i)));
        rs->to_byte[z] = (uint8_t)byte;
        rs->to_element[byte] = (uint8_t)z;
    }
    return GF2N_OK;
}

void gf2n_rs_free(gf2n_rs *rs) {
    free(rs);
}
