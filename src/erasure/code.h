/* What the files of the erasure code share. */
#ifndef GF2N_ERASURE_CODE_H
#define GF2N_ERASURE_CODE_H

#include <gf2n/erasure.h>

#include "erasure/symbol.h"
#include "region/matrix.h"

struct gf2n_erasure {
    const gf2n_field *field;
    size_t k, m;
    bool is_named;
    gf2n_matrix name;
    gf2n_region_matrix encoder;
    uint8_t rows[]; /* m rows of k elements */
};

static inline const uint8_t *matrix_row(const gf2n_erasure *code, size_t row) {
    return code->rows + row * code->k * code->field->element_size;
}

/* Checks the arguments of a rebuild, and makes its plan. */
gf2n_status gf2n_plan_rebuild(gf2n_erasure_plan **out, const gf2n_erasure *code,
                              uint8_t *const shards[], const bool present[], size_t size);

#endif
