/* Making handles, and asking about them. */
#include <stdlib.h>

#include "cpu/cpu.h"
#include "field/builtin.h"
#include "field_list.h"

#define DECLARE(id, degree, by, modulus) extern const gf2n_builtin gf2n_##id##_builtin_field;
#define ENTRY(id, degree, by, modulus) {degree, &gf2n_##id##_builtin_field},

GF2N_EACH_FIELD(DECLARE)

static const struct {
    unsigned degree;
    const gf2n_builtin *field;
} builtins[] = {GF2N_EACH_FIELD(ENTRY)};

static const gf2n_builtin *default_builtin(unsigned degree) {
    for (size_t i = 0; i < GF2N_COUNT(builtins); i++)
        if (builtins[i].degree == degree && builtins[i].field->is_default)
            return builtins[i].field;
    return NULL;
}

static const gf2n_field *portable_handle(const gf2n_builtin *builtin) {
    return &builtin->handles[builtin->handle_count - 1];
}

static const gf2n_field *best_handle(const gf2n_builtin *builtin) {
    const gf2n_field *f = builtin->handles;
    while (!cpu_has(f->wide->needs))
        f++;
    return f;
}

/* NULL if the backend is not to be had. */
static const gf2n_field *handle_for(const gf2n_builtin *builtin, gf2n_backend backend) {
    const gf2n_field *best = best_handle(builtin);
    switch (backend) {
    case GF2N_BACKEND_AUTO: return best;
    case GF2N_BACKEND_PORTABLE: return portable_handle(builtin);
    case GF2N_BACKEND_CLMUL: return best != portable_handle(builtin) ? best : NULL;
    default: return NULL;
    }
}

const gf2n_field *gf2n_field_get(unsigned degree) {
    const gf2n_builtin *builtin = default_builtin(degree);
    return builtin != NULL ? best_handle(builtin) : NULL;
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

    const gf2n_builtin *builtin = basis == GF2N_BASIS_POLYNOMIAL ? default_builtin(degree) : NULL;
    const gf2n_field *model = builtin != NULL ? handle_for(builtin, backend) : NULL;
    if (model == NULL)
        return GF2N_ERR_UNSUPPORTED;

    gf2n_field *f = malloc(sizeof *f);
    if (f == NULL)
        return GF2N_ERR_MEMORY;
    *f = *model;
    f->backend = backend;
    f->allocated = true;
    *out = f;
    return GF2N_OK;
}

void gf2n_field_free(gf2n_field *f) {
    if (f != NULL && f->allocated)
        free(f);
}

unsigned gf2n_field_degree(const gf2n_field *f) {
    return f->spec->degree;
}

size_t gf2n_field_element_size(const gf2n_field *f) {
    return f->element_size;
}

gf2n_basis gf2n_field_basis(const gf2n_field *f) {
    (void)f;
    return GF2N_BASIS_POLYNOMIAL;
}

gf2n_backend gf2n_field_backend(const gf2n_field *f) {
    return f->backend;
}

const char *gf2n_field_modulus(const gf2n_field *f) {
    return f->spec->modulus;
}

bool gf2n_field_is_constant_time(const gf2n_field *f) {
    return f->backend == GF2N_BACKEND_AUTO || f->backend == GF2N_BACKEND_PORTABLE ||
           f->backend == GF2N_BACKEND_CLMUL;
}

const char *gf2n_field_code_path(const gf2n_field *f) {
    return f->wide->name;
}

const char *gf2n_backend_name(gf2n_backend backend) {
    static const char *const names[] = {
        [GF2N_BACKEND_AUTO] = "auto",
        [GF2N_BACKEND_PORTABLE] = "portable",
        [GF2N_BACKEND_CLMUL] = "clmul",
        [GF2N_BACKEND_COMB] = "comb",
        [GF2N_BACKEND_SPLIT] = "split",
        [GF2N_BACKEND_GF8_FULL] = "gf8-full",
        [GF2N_BACKEND_GF8_LOG] = "gf8-log",
        [GF2N_BACKEND_GF16_LOG] = "gf16-log",
        [GF2N_BACKEND_MONTGOMERY] = "montgomery",
        [GF2N_BACKEND_REYHANI] = "reyhani",
        [GF2N_BACKEND_REYHANI_MODIFIED] = "reyhani-modified",
        [GF2N_BACKEND_TOEPLITZ2] = "toeplitz2",
        [GF2N_BACKEND_TOEPLITZ3] = "toeplitz3",
    };
    return (unsigned)backend < GF2N_COUNT(names) ? names[backend] : NULL;
}
