/* What a handle says about itself. */
#include "gf256/choice.h"

unsigned gf2n_field_degree(const gf2n_field *f) {
    return f->spec->degree;
}

size_t gf2n_field_element_size(const gf2n_field *f) {
    return f->element_size;
}

gf2n_basis gf2n_field_basis(const gf2n_field *f) {
    return f->basis;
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
    return has_byte_ops(f) ? f->byte_ops(f)->name : f->vector->name;
}

void gf2n_one(const gf2n_field *f, void *dst) {
    uint8_t *one = dst;
    if (f->basis == GF2N_BASIS_NORMAL) {
        memset(one, 0xFF, f->element_size);
        one[f->element_size - 1] >>= (0 - f->spec->degree) % 8;
    } else {
        memset(one, 0, f->element_size);
        one[0] = 1;
    }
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
