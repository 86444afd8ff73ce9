/* What the files of the erasure code share. */
#ifndef GF2N_ERASURE_CODE_H
#define GF2N_ERASURE_CODE_H

#include <gf2n/erasure.h>

#include "erasure/coder.h"

typedef enum gf2n_code_kind {
    GF2N_CAUCHY_CODE, /* its encoder's matrix says all */
    GF2N_PUBLIC_CODE, /* ISAL_RS, or a local code */
    GF2N_SECRET_CODE  /* the caller's */
} gf2n_code_kind;

struct gf2n_erasure {
    const gf2n_field *field;
    size_t k, m;
    gf2n_code_kind kind;
    bool can_correct; /* if so, the encoder has its points and weights, whatever its kind */
    gf2n_coder encoder;
    const uint32_t
        *row_weights; /* how many entries of each row are not zero; not of a Cauchy code */
    gf2n_pool pool;
};

/* Of a code that is not a Cauchy code. */
static inline const uint8_t *matrix_row(const gf2n_erasure *code, size_t row) {
    return code->encoder.direct.entries.first + row * code->k * code->field->element_size;
}

static inline size_t count_present(const gf2n_erasure *code, const bool present[]) {
    size_t count = 0;
    for (size_t shard = 0; shard < code->k + code->m; shard++)
        count += present[shard];
    return count;
}

/* All its shards in one buffer. They count as not given if there is no code. */
static inline gf2n_regions strided_shards(const gf2n_erasure *code, uint8_t *shards, size_t stride,
                                          size_t size) {
    return code != NULL ? strided_regions(shards, stride, code->k + code->m, size)
                        : (gf2n_regions){0};
}

/* Whether the transform can serve it, and may. A narrow code's direct method is linear too. */
static inline bool may_go_wide(const gf2n_erasure *code) {
    const gf2n_coder *c = &code->encoder;
    return c->matrix.points.is_linear && (c->layout.leopard != NULL || !is_narrow(&c->layout));
}

#endif
