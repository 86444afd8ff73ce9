/* Making and freeing handles. Where the manifest has the field and the backend, a handle is a copy
 * of a constant model, plus the tables that it owns. Any other is described at run time. */
#include <stdlib.h>

#include "builtin/builtin.h"
#include "model_list.h"
#include "runtime/default_modulus.h"
#include "runtime/describe.h"
#include "text/polynomial_text.h"

#define DECLARE(name) extern const gf2n_field name;
#define ADDRESS(name) &(name),

GF2N_EACH_MODEL(DECLARE)

static const gf2n_field *const table_models[] = {GF2N_EACH_MODEL(ADDRESS)};

/* In these two, NULL means that no model is built in. */

/* A degree has one tower in each basis, so those need no tail. */
static const gf2n_field *table_model(unsigned degree, gf2n_basis basis, const uint64_t *tail,
                                     gf2n_backend backend) {
    for (size_t i = 0; i < GF2N_COUNT(table_models); i++) {
        const gf2n_field *model = table_models[i];
        if (model->spec->degree == degree && model->basis == basis && model->backend == backend &&
            (tail == NULL || has_modulus_tail(model, tail)))
            return model;
    }
    return NULL;
}

static const gf2n_field *polynomial_model(unsigned degree, const uint64_t *tail,
                                          gf2n_backend backend) {
    const gf2n_builtin *builtin = gf2n_builtin_find(degree, tail);
    if (builtin == NULL)
        return NULL;
    const gf2n_field *best = gf2n_builtin_best(builtin);
    const gf2n_field *portable = &builtin->handles[builtin->handle_count - 1];
    switch (backend) {
    case GF2N_BACKEND_AUTO: return best;
    case GF2N_BACKEND_PORTABLE: return portable;
    case GF2N_BACKEND_CLMUL: return best != portable ? best : NULL;
    default: return table_model(degree, GF2N_BASIS_POLYNOMIAL, tail, backend);
    }
}

static gf2n_status copy_model(gf2n_field *f, const gf2n_field *model, gf2n_backend backend) {
    *f = *model;
    f->backend = backend;
    if (f->scalar->table_size > 0) {
        f->tables = malloc(f->scalar->table_size);
        if (f->tables == NULL)
            return GF2N_ERR_MEMORY;
        f->scalar->build_tables(f->tables);
    }
    return GF2N_OK;
}

/* Only the polynomial basis has a tail. On failure f owns nothing. */
static gf2n_status fill_in(gf2n_field *f, unsigned degree, gf2n_basis basis, const uint64_t *tail,
                           gf2n_backend backend) {
    if (basis == GF2N_BASIS_NORMAL)
        return gf2n_describe_normal(f, degree, backend);
    if (basis == GF2N_BASIS_POLYNOMIAL) {
        const gf2n_field *model = polynomial_model(degree, tail, backend);
        return model != NULL ? copy_model(f, model, backend)
                             : gf2n_describe_polynomial(f, degree, tail, backend);
    }
    const gf2n_field *tower = table_model(degree, basis, NULL, backend);
    return tower != NULL ? copy_model(f, tower, backend) : GF2N_ERR_UNSUPPORTED;
}

static gf2n_status make_handle(gf2n_field **out, unsigned degree, gf2n_basis basis,
                               const uint64_t *tail, gf2n_backend backend) {
    gf2n_field f;
    const gf2n_status status = fill_in(&f, degree, basis, tail, backend);
    if (status != GF2N_OK)
        return status;
    *out = malloc(sizeof f);
    if (*out == NULL) {
        free(f.tables);
        return GF2N_ERR_MEMORY;
    }
    f.allocated = true;
    **out = f;
    return GF2N_OK;
}

gf2n_status gf2n_field_new(gf2n_field **out, unsigned degree, gf2n_basis basis,
                           gf2n_backend backend) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (degree < GF2N_MIN_DEGREE || (unsigned)basis > GF2N_BASIS_NORMAL ||
        gf2n_backend_name(backend) == NULL)
        return GF2N_ERR_ARGUMENT;
    if (degree > GF2N_MAX_DEGREE)
        return GF2N_ERR_LIMIT;
    if (basis != GF2N_BASIS_POLYNOMIAL)
        return make_handle(out, degree, basis, NULL, backend);

    uint64_t tail[GF2N_MAX_WORDS];
    gf2n_default_modulus(degree, tail);
    return make_handle(out, degree, GF2N_BASIS_POLYNOMIAL, tail, backend);
}

gf2n_status gf2n_field_new_modulus(gf2n_field **out, const char *modulus, gf2n_backend backend) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (modulus == NULL || gf2n_backend_name(backend) == NULL)
        return GF2N_ERR_ARGUMENT;
    gf2n_polynomial_text read;
    const gf2n_status status = gf2n_read_polynomial(&read, modulus, 1);
    if (status != GF2N_OK)
        return status;
    if (read.degree < GF2N_MIN_DEGREE)
        return GF2N_ERR_ARGUMENT;

    const unsigned degree = (unsigned)read.degree;
    uint64_t tail[GF2N_MAX_WORDS] = {0};
    unsigned value_at_one = 1;
    for (unsigned i = 0; i < degree; i++) {
        tail[i / 64] |= (uint64_t)read.coefficients[i] << i % 64;
        value_at_one ^= read.coefficients[i];
    }
    if (read.coefficients[0] == 0 || value_at_one == 0) /* 0 or 1 is a root */
        return GF2N_ERR_REDUCIBLE;
    return make_handle(out, degree, GF2N_BASIS_POLYNOMIAL, tail, backend);
}

void gf2n_field_free(gf2n_field *f) {
    if (f != NULL && f->allocated) {
        free(f->tables);
        free(f);
    }
}
