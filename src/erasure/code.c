/* Making an erasure code, and everything that uses its matrix as it stands. */
#include "erasure/code.h"

#include "base/secret.h"
#include "erasure/matrices.h"

enum { MAX_ENTRIES = 1 << 24 };

static size_t matrix_size(const gf2n_erasure *code) {
    return code->k * code->m * code->field->element_size;
}

/* Takes the caller's rows, or the named matrix if `name` is not NULL. */
static gf2n_status make_code(gf2n_erasure **out, const gf2n_field *f, size_t k, size_t m,
                             const gf2n_matrix *name, const void *rows) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (f == NULL || k == 0 ||
        (name != NULL ? (unsigned)*name > GF2N_MATRIX_LIBERASURECODE : rows == NULL && m > 0))
        return GF2N_ERR_ARGUMENT;
    const unsigned degree = f->spec->degree;
    if (!has_region_kernels(f) || (name != NULL && !gf2n_matrix_suits(*name, f)))
        return GF2N_ERR_UNSUPPORTED;
    if (k > MAX_ENTRIES || m > MAX_ENTRIES / k || (degree < 32 && k + m > (size_t)1 << degree))
        return GF2N_ERR_LIMIT;

    gf2n_erasure *code = malloc(sizeof *code + k * m * f->element_size);
    if (code == NULL)
        return GF2N_ERR_MEMORY;
    code->field = f;
    code->k = k;
    code->m = m;
    code->is_named = name != NULL;
    code->name = name != NULL ? *name : GF2N_MATRIX_CAUCHY;
    code->encoder = gf2n_region_matrix_of(f, (gf2n_tile){code->rows, k * f->element_size, m, k});

    gf2n_status status = GF2N_OK;
    if (name != NULL)
        status = gf2n_matrix_fill(code);
    else if (m > 0)
        memcpy(code->rows, rows, matrix_size(code));
    if (status == GF2N_OK)
        status = gf2n_region_matrix_cache(&code->encoder);

    if (status == GF2N_OK)
        *out = code;
    else
        gf2n_erasure_free(code);
    return status;
}

gf2n_status gf2n_erasure_new(gf2n_erasure **out, const gf2n_field *f, size_t k, size_t m,
                             gf2n_matrix matrix) {
    return make_code(out, f, k, m, &matrix, NULL);
}

gf2n_status gf2n_erasure_new_matrix(gf2n_erasure **out, const gf2n_field *f, size_t k, size_t m,
                                    const void *rows) {
    return make_code(out, f, k, m, NULL, rows);
}

void gf2n_erasure_free(gf2n_erasure *code) {
    if (code == NULL)
        return;
    gf2n_region_matrix_release(&code->encoder);
    wipe_and_free(code, sizeof *code + matrix_size(code));
}

size_t gf2n_erasure_data_count(const gf2n_erasure *code) {
    return code->k;
}

size_t gf2n_erasure_parity_count(const gf2n_erasure *code) {
    return code->m;
}

void gf2n_erasure_rows(const gf2n_erasure *code, void *rows) {
    if (code->m > 0)
        memcpy(rows, code->rows, matrix_size(code));
}

GF2N_INLINE gf2n_status check_stripe(const gf2n_erasure *code, uint8_t *const shards[],
                                     size_t size) {
    if (code == NULL || shards == NULL ||
        !regions_exist((gf2n_regions){.pointers = shards}, code->k + code->m, size))
        return GF2N_ERR_ARGUMENT;
    return check_region_size(code->field, size);
}

gf2n_status gf2n_erasure_encode(const gf2n_erasure *code, uint8_t *const shards[], size_t size) {
    const gf2n_status status = check_stripe(code, shards, size);
    if (status == GF2N_OK)
        region_matrix_apply(&code->encoder, shards + code->k, shards, size);
    return status;
}

gf2n_status gf2n_erasure_verify(const gf2n_erasure *code, uint8_t *const shards[], size_t size) {
    const gf2n_status status = check_stripe(code, shards, size);
    if (status != GF2N_OK)
        return status;
    const uint64_t differs =
        gf2n_region_matrix_differs(&code->encoder, &(gf2n_regions){.pointers = shards + code->k},
                                   &(gf2n_regions){.pointers = shards}, size);
    return (gf2n_status)(secret_mask(differs) & GF2N_ERR_CORRUPT);
}

gf2n_status gf2n_erasure_update(const gf2n_erasure *code, size_t index, const uint8_t *delta,
                                uint8_t *const parity[], size_t size) {
    const gf2n_regions outputs = {.pointers = parity};
    if (code == NULL || index >= code->k || (delta == NULL && size > 0) ||
        (parity == NULL && code->m > 0) || !regions_exist(outputs, code->m, size))
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status = check_region_size(code->field, size);
    if (status == GF2N_OK && code->m > 0)
        region_matrix_add_column(&code->encoder, parity, index, delta, size);
    return status;
}
