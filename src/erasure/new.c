/* Making an erasure code, and reading it back. */
#include "erasure/leopard.h"
#include "erasure/locality.h"
#include "erasure/matrices.h"

enum { MAX_SHARDS = 1 << 24 /* of each kind */, MAX_LEOPARD_POINTS = 1 << 16 };

_Static_assert(2 * MAX_SHARDS <= 1 << GF2N_MAX_POINT_BITS, "every shard has a point");

static gf2n_status check_shape(const gf2n_field *f, size_t k, size_t m) {
    const unsigned degree = f->spec->degree;
    if (!has_region_kernels(f))
        return GF2N_ERR_UNSUPPORTED;
    return k > MAX_SHARDS || m > MAX_SHARDS || (degree < 32 && k + m > (size_t)1 << degree)
               ? GF2N_ERR_LIMIT
               : GF2N_OK;
}

/* It has no method yet. */
static gf2n_erasure *start_code(const gf2n_field *f, gf2n_layout layout, gf2n_code_kind kind) {
    const size_t end =
        GF2N_MAX(layout.data.first + layout.data.count, layout.parity.first + layout.parity.count);
    gf2n_erasure *code = calloc(1, sizeof *code);
    if (code == NULL)
        return NULL;
    code->field = f;
    code->k = layout.data.count;
    code->m = layout.parity.count;
    code->kind = kind;
    code->encoder.layout = layout;
    code->encoder.matrix = (gf2n_cauchy){
        .points = {.field = f, .count = end}, .outputs = layout.parity, .sources = layout.data};
    return code;
}

static gf2n_layout data_first(size_t k, size_t m) {
    return (gf2n_layout){.data = {.count = k}, .parity = {.first = k, .count = m}};
}

static gf2n_status finish_code(gf2n_erasure **out, gf2n_erasure *code, bool is_whole) {
    if (is_whole)
        *out = code;
    else
        gf2n_erasure_free(code);
    return is_whole ? GF2N_OK : GF2N_ERR_MEMORY;
}

static gf2n_status check_stored_shape(const gf2n_field *f, size_t k, size_t m) {
    const gf2n_status status = check_shape(f, k, m);
    return status == GF2N_OK && m > GF2N_MAX_ENTRIES / k ? GF2N_ERR_LIMIT : status;
}

/* Room for the entries of a code that stores them all; NULL if that or the code is lacking. */
static uint8_t *take_rows(gf2n_erasure *code) {
    return code != NULL ? gf2n_pool_take(&code->pool, code->m, code->k * code->field->element_size)
                        : NULL;
}

static bool adopt_rows(gf2n_erasure *code, const uint8_t *rows) {
    code->encoder.has_direct = true;
    code->encoder.direct = gf2n_region_matrix_of(
        code->field, (gf2n_tile){rows, code->k * code->field->element_size, code->m, code->k});
    code->row_weights = gf2n_weigh_rows(code, &code->pool);
    return gf2n_region_matrix_cache(&code->encoder.direct, &code->pool);
}

/* An update always goes the direct way. The wide one is left out if even long shards lose by it. */
static bool add_methods(gf2n_erasure *code) {
    enum { LONG_SHARD = 1 << 16 };
    gf2n_coder *c = &code->encoder;
    if (c->layout.leopard == NULL) {
        gf2n_coder_add_direct(c);
        if (!gf2n_coder_speed_up_direct(c, &code->pool))
            return false;
    }
    if (!may_go_wide(code))
        return true;
    const gf2n_wide w = gf2n_wide_of(&c->layout, &c->matrix, c->matrix.outputs, c->matrix.sources,
                                     (gf2n_point_list){0});
    if (c->direct.slots == NULL || gf2n_coder_prefers_wide(c, &w, true, LONG_SHARD))
        c->wide = gf2n_wide_prepare(&w, &code->pool, c->matrix.outputs);
    return !code->pool.has_failed;
}

gf2n_status gf2n_erasure_new(gf2n_erasure **out, const gf2n_field *f, size_t k, size_t m,
                             gf2n_matrix matrix) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (f == NULL || k == 0 || (unsigned)matrix > GF2N_MATRIX_LIBERASURECODE)
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status =
        gf2n_matrix_suits(matrix, f) ? check_shape(f, k, m) : GF2N_ERR_UNSUPPORTED;
    if (status != GF2N_OK)
        return status;

    const bool is_isal = matrix == GF2N_MATRIX_ISAL_RS;
    gf2n_erasure *code =
        start_code(f, data_first(k, m), is_isal ? GF2N_PUBLIC_CODE : GF2N_CAUCHY_CODE);
    if (code == NULL)
        return GF2N_ERR_MEMORY;
    code->can_correct = is_cauchy_matrix(matrix, m);
    if (code->can_correct && !gf2n_describe_matrix(&code->encoder.matrix, &code->pool, matrix))
        return finish_code(out, code, false);
    if (!is_isal)
        return finish_code(out, code, add_methods(code));
    uint8_t *stored = take_rows(code);
    if (stored != NULL && m > 0)
        gf2n_fill_as_isal_rs(f, stored, k, m);
    return finish_code(out, code, stored != NULL && adopt_rows(code, stored));
}

gf2n_status gf2n_erasure_new_matrix(gf2n_erasure **out, const gf2n_field *f, size_t k, size_t m,
                                    const void *rows) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (f == NULL || k == 0 || (rows == NULL && m > 0))
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status = check_stored_shape(f, k, m);
    if (status != GF2N_OK)
        return status;
    gf2n_erasure *code = start_code(f, data_first(k, m), GF2N_SECRET_CODE);
    uint8_t *stored = take_rows(code);
    if (stored != NULL && m > 0)
        memcpy(stored, rows, m * k * f->element_size);
    return finish_code(out, code, stored != NULL && adopt_rows(code, stored));
}

gf2n_status gf2n_erasure_new_local(gf2n_erasure **out, const gf2n_field *f, size_t k, size_t groups,
                                   size_t global) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (f == NULL || k == 0 || groups == 0 || k % groups != 0)
        return GF2N_ERR_ARGUMENT;
    const size_t m = global <= SIZE_MAX - groups ? groups + global : SIZE_MAX;
    const gf2n_status status = check_stored_shape(f, k, m);
    if (status != GF2N_OK)
        return status;
    gf2n_erasure *code = start_code(f, data_first(k, m), GF2N_PUBLIC_CODE);
    uint8_t *stored = take_rows(code);
    if (stored != NULL)
        gf2n_fill_as_local(f, stored, k, groups, global);
    return finish_code(out, code, stored != NULL && adopt_rows(code, stored));
}

gf2n_status gf2n_erasure_new_leopard(gf2n_erasure **out, size_t k, size_t m) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (k == 0)
        return GF2N_ERR_ARGUMENT;
    const gf2n_field *f = gf2n_field_get(16);
    if (f == NULL || !gf2n_is_default_16(f))
        return GF2N_ERR_UNSUPPORTED;
    if (m > MAX_LEOPARD_POINTS / 2)
        return GF2N_ERR_LIMIT;
    const gf2n_layout layout = gf2n_leopard_layout(k, m);
    if (k > MAX_LEOPARD_POINTS - layout.data.first)
        return GF2N_ERR_LIMIT;
    gf2n_erasure *code = start_code(f, layout, GF2N_CAUCHY_CODE);
    return finish_code(out, code,
                       code != NULL && gf2n_describe_leopard(&code->encoder.matrix, &code->pool) &&
                           add_methods(code));
}

void gf2n_erasure_free(gf2n_erasure *code) {
    if (code == NULL)
        return;
    gf2n_pool_release(&code->pool);
    wipe_and_free(code, sizeof *code);
}

size_t gf2n_erasure_data_count(const gf2n_erasure *code) {
    return code->k;
}

size_t gf2n_erasure_parity_count(const gf2n_erasure *code) {
    return code->m;
}

void gf2n_erasure_rows(const gf2n_erasure *code, void *rows) {
    const size_t count = code->k * code->m;
    if (count == 0)
        return;
    if (code->encoder.direct.entries.first != NULL)
        memcpy(rows, matrix_row(code, 0), count * code->field->element_size);
    else
        gf2n_cauchy_entries(&code->encoder.matrix, rows, 0, code->m, 0, code->k);
    if (code->encoder.layout.leopard != NULL)
        gf2n_to_leopard_basis(rows, count);
}
