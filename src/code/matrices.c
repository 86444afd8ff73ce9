/* A Vandermonde matrix made systematic holds the Lagrange polynomials of the data shards' points,
 * evaluated at the parity shards' points. That is a Cauchy matrix with its rows and columns scaled,
 * so each named matrix starts as 1 / (point + point), and none needs a k by k inversion. */
#include "code/matrices.h"

#include <stdlib.h>
#include <string.h>

bool gf2n_matrix_suits(gf2n_matrix name, const gf2n_field *f) {
    const char *modulus = f->spec->modulus;
    if (name == GF2N_MATRIX_CAUCHY || strcmp(modulus, "x^8+x^4+x^3+x^2+1") == 0)
        return true;
    return name == GF2N_MATRIX_JERASURE &&
           (strcmp(modulus, "x^16+x^12+x^3+x+1") == 0 || strcmp(modulus, "x^32+x^22+x^2+x+1") == 0);
}

static void from_integer(const gf2n_field *f, uint8_t *dst, size_t value) {
    for (size_t i = 0; i < f->element_size; i++, value >>= 8)
        dst[i] = (uint8_t)value;
}

/* 1, x, x^2 and so on, in GF(2^8). */
static void powers_of_x(const gf2n_field *f, uint8_t *dst, size_t count) {
    const uint8_t x = 2;
    for (size_t i = 0; i < count; i++) {
        if (i == 0)
            dst[i] = 1;
        else
            gf2n_mul(f, &dst[i], &dst[i - 1], &x, 1);
    }
}

void gf2n_matrix_points(const gf2n_erasure *code, uint8_t *points) {
    const gf2n_field *f = code->field;
    const size_t count = code->k + code->m;
    if (code->name == GF2N_MATRIX_ZFEC) {
        points[0] = 0;
        powers_of_x(f, points + 1, count - 1);
        return;
    }
    /* Jerasure's points are 0, 1, 2 and so on, but its last is infinity. Moving each point z to
     * 1 / (z + last) only scales the rows and columns, and it brings infinity to 0. */
    const bool has_infinity = code->name == GF2N_MATRIX_JERASURE;
    for (size_t i = 0; i < count; i++)
        from_integer(f, points + i * f->element_size, has_infinity ? i ^ (count - 1) : i);
    if (has_infinity)
        gf2n_inv(f, points, points, count - 1);
}

static void distances(const gf2n_field *f, uint8_t *dst, const uint8_t *points, size_t count,
                      const uint8_t *point) {
    const size_t size = f->element_size;
    for (size_t at = 0; at < count * size; at += size)
        memcpy(dst + at, point, size);
    gf2n_add(f, dst, dst, points, count);
}

void gf2n_multiply_by_distances(const gf2n_field *f, uint8_t *products, const uint8_t *points,
                                size_t count, const uint8_t *point, uint8_t *scratch) {
    const size_t size = f->element_size;
    distances(f, scratch, points, count, point);
    for (size_t at = 0; at < count * size; at += size)
        if (!symbol_is_nonzero(scratch + at, size))
            gf2n_one(f, scratch + at);
    gf2n_mul(f, products, products, scratch, count);
}

static uint8_t *row_of(gf2n_erasure *code, size_t row) {
    return code->rows + row * code->k * code->field->element_size;
}

/* Lagrange's form. A shard's weight is the product of its distances from the data shards. */
static void scale_as_lagrange(gf2n_erasure *code, const uint8_t *points) {
    const gf2n_field *f = code->field;
    uint8_t weights[256]; /* these matrices exist in GF(2^8) alone */
    uint8_t scratch[256];
    memset(weights, 1, sizeof weights);
    for (size_t d = 0; d < code->k; d++)
        gf2n_multiply_by_distances(f, weights, points, code->k + code->m, &points[d], scratch);
    for (size_t row = 0; row < code->m; row++) {
        gf2n_div(f, row_of(code, row), row_of(code, row), weights, code->k);
        gf2n_scale(f, row_of(code, row), &weights[code->k + row], row_of(code, row), code->k);
    }
}

/* Makes the first row all ones, and then the first column. */
static void scale_as_jerasure(gf2n_erasure *code) {
    const gf2n_field *f = code->field;
    for (size_t row = code->m; row-- > 0;) {
        uint8_t *entries = row_of(code, row);
        uint8_t factor[GF2N_MAX_SYMBOL_SIZE];
        gf2n_div(f, entries, entries, code->rows, code->k);
        gf2n_inv(f, factor, entries, 1);
        gf2n_scale(f, entries, factor, entries, code->k);
    }
}

/* Row i holds the powers of x^i. */
static void fill_as_isal_rs(gf2n_erasure *code) {
    uint8_t powers[255];
    powers_of_x(code->field, powers, sizeof powers);
    for (size_t row = 0; row < code->m; row++)
        for (size_t column = 0; column < code->k; column++)
            row_of(code, row)[column] = powers[row * column % sizeof powers];
}

gf2n_status gf2n_matrix_fill(gf2n_erasure *code) {
    const gf2n_field *f = code->field;
    if (code->m == 0)
        return GF2N_OK;
    if (code->name == GF2N_MATRIX_ISAL_RS) {
        fill_as_isal_rs(code);
        return GF2N_OK;
    }

    uint8_t *points = calloc(code->k + code->m, f->element_size);
    if (points == NULL)
        return GF2N_ERR_MEMORY;
    gf2n_matrix_points(code, points);
    for (size_t row = 0; row < code->m; row++)
        distances(f, row_of(code, row), points, code->k,
                  points + (code->k + row) * f->element_size);
    gf2n_inv(f, code->rows, code->rows, code->k * code->m);

    if (code->name == GF2N_MATRIX_JERASURE)
        scale_as_jerasure(code);
    else if (code->name != GF2N_MATRIX_CAUCHY)
        scale_as_lagrange(code, points);
    free(points);
    return GF2N_OK;
}
