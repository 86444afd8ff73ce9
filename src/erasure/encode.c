/* Everything that uses a code's matrix as it stands. */
#include "erasure/leopard.h"

static gf2n_status run_encoder(const gf2n_erasure *code, const gf2n_stripe *stripe, size_t size,
                               const gf2n_scratch *scratch, gf2n_output_mode mode) {
    const gf2n_status status =
        code != NULL ? gf2n_coder_check(&code->encoder, stripe, size) : GF2N_ERR_ARGUMENT;
    return status == GF2N_OK ? gf2n_coder_run(&code->encoder, stripe, size, scratch, mode) : status;
}

static gf2n_status run_strided(const gf2n_erasure *code, const uint8_t *data, size_t data_stride,
                               const uint8_t *parity, size_t parity_stride, size_t size,
                               gf2n_output_mode mode) {
    if (code == NULL)
        return GF2N_ERR_ARGUMENT;
    const gf2n_stripe *stripe =
        STRIPE_OF(strided_regions(data, data_stride, code->k, size),
                  strided_regions(parity, parity_stride, code->m, size), code->k);
    return run_encoder(code, stripe, size, NULL, mode);
}

static GF2N_NOINLINE gf2n_status encode_listed(const gf2n_erasure *code, uint8_t *const shards[],
                                               size_t size) {
    return run_encoder(code, LISTED_STRIPE(shards), size, NULL, GF2N_SET);
}

gf2n_status gf2n_erasure_encode(const gf2n_erasure *code, uint8_t *const shards[], size_t size) {
    if (GF2N_UNLIKELY(code == NULL || code->encoder.wide != NULL))
        return encode_listed(code, shards, size);
    /* The rest is the same in short, for the sake of small shards. */
    if (shards == NULL ||
        !regions_exist((gf2n_regions){.pointers = shards}, code->k + code->m, size))
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status = check_region_size(code->field, size);
    if (status == GF2N_OK)
        region_matrix_apply(&code->encoder.direct, shards + code->k, shards, size);
    return status;
}

gf2n_status gf2n_erasure_encode_const(const gf2n_erasure *code, const uint8_t *const data[],
                                      uint8_t *const parity[], size_t size) {
    if (code == NULL)
        return GF2N_ERR_ARGUMENT;
    const gf2n_regions in = read_only_regions(data);
    const gf2n_stripe *stripe =
        STRIPE_OF(in, code->m > 0 ? (gf2n_regions){.pointers = parity} : in, code->k);
    return run_encoder(code, stripe, size, NULL, GF2N_SET);
}

gf2n_status gf2n_erasure_encode_strided(const gf2n_erasure *code, const uint8_t *data,
                                        size_t data_stride, uint8_t *parity, size_t parity_stride,
                                        size_t size) {
    return run_strided(code, data, data_stride, parity, parity_stride, size, GF2N_SET);
}

gf2n_status gf2n_erasure_verify(const gf2n_erasure *code, uint8_t *const shards[], size_t size) {
    return run_encoder(code, LISTED_STRIPE(shards), size, NULL, GF2N_COMPARE);
}

gf2n_status gf2n_erasure_verify_const(const gf2n_erasure *code, const uint8_t *const shards[],
                                      size_t size) {
    const gf2n_regions all = read_only_regions(shards);
    return run_encoder(code, STRIPE_OF(all, all, 0), size, NULL, GF2N_COMPARE);
}

gf2n_status gf2n_erasure_verify_strided(const gf2n_erasure *code, const uint8_t *data,
                                        size_t data_stride, const uint8_t *parity,
                                        size_t parity_stride, size_t size) {
    return run_strided(code, data, data_stride, parity, parity_stride, size, GF2N_COMPARE);
}

size_t gf2n_erasure_scratch_size(const gf2n_erasure *code, size_t size) {
    return gf2n_coder_scratch_size(&code->encoder, size);
}

gf2n_status gf2n_erasure_encode_with_scratch(const gf2n_erasure *code, uint8_t *const shards[],
                                             size_t size, void *scratch, size_t scratch_size) {
    return run_encoder(code, LISTED_STRIPE(shards), size, &(gf2n_scratch){scratch, scratch_size},
                       GF2N_SET);
}

gf2n_status gf2n_erasure_verify_with_scratch(const gf2n_erasure *code, uint8_t *const shards[],
                                             size_t size, void *scratch, size_t scratch_size) {
    return run_encoder(code, LISTED_STRIPE(shards), size, &(gf2n_scratch){scratch, scratch_size},
                       GF2N_COMPARE);
}

/* For a code that does not store its entries. A column is a row of the transposed matrix. */
static GF2N_NOINLINE void update_on_demand(const gf2n_erasure *code, size_t index,
                                           const uint8_t *delta, gf2n_regions parity, size_t size) {
    enum { CHUNK = 256 };
    const gf2n_coder *c = &code->encoder;
    uint8_t entries[CHUNK * GF2N_MAX_SYMBOL_SIZE];
    gf2n_cauchy transposed = c->matrix;
    transposed.outputs = c->matrix.sources;
    transposed.sources = c->matrix.outputs;
    for (size_t row = 0; row < code->m; row += CHUNK) {
        const gf2n_tile column = {entries, code->field->element_size,
                                  GF2N_MIN(CHUNK, code->m - row), 1};
        gf2n_cauchy_entries(&transposed, entries, index, 1, row, column.rows);
        const gf2n_regions outputs = regions_after(parity, row);
        if (c->layout.leopard != NULL) {
            gf2n_leopard_add_multiples(&c->wide->rows, outputs, entries, column.rows, delta, size);
        } else {
            const gf2n_region_matrix part = gf2n_region_matrix_of(code->field, column);
            const gf2n_regions sources = read_only_regions(&delta);
            gf2n_region_matrix_apply(&part, &outputs, &sources, size, true);
        }
    }
}

GF2N_INLINE gf2n_status update(const gf2n_erasure *code, size_t index, const uint8_t *delta,
                               gf2n_regions parity, size_t size) {
    if (code == NULL || index >= code->k || (delta == NULL && size > 0) ||
        (!regions_are_given(parity) && code->m > 0) || !regions_exist(parity, code->m, size))
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status = check_shard_size(&code->encoder, size);
    if (status != GF2N_OK || code->m == 0)
        return status;
    if (GF2N_UNLIKELY(code->encoder.direct.entries.first == NULL))
        update_on_demand(code, index, delta, parity, size);
    else if (parity.pointers != NULL)
        region_matrix_add_column(&code->encoder.direct, parity.pointers, index, delta, size);
    else
        gf2n_region_matrix_add_column(&code->encoder.direct, &parity, index, delta, size);
    return GF2N_OK;
}

gf2n_status gf2n_erasure_update(const gf2n_erasure *code, size_t index, const uint8_t *delta,
                                uint8_t *const parity[], size_t size) {
    return update(code, index, delta, (gf2n_regions){.pointers = parity}, size);
}

gf2n_status gf2n_erasure_update_strided(const gf2n_erasure *code, size_t index,
                                        const uint8_t *delta, uint8_t *parity, size_t stride,
                                        size_t size) {
    return code != NULL
               ? update(code, index, delta, strided_regions(parity, stride, code->m, size), size)
               : GF2N_ERR_ARGUMENT;
}
