/* A Vandermonde matrix made systematic holds the Lagrange polynomials of the data shards' points,
 * evaluated at the parity shards' points. That is a Cauchy matrix with its rows and columns scaled,
 * so each named matrix starts as 1 / (point + point), and none needs a k by k inversion. */
#include "erasure/matrices.h"

#include <stdlib.h>
#include <string.h>

bool gf2n_matrix_suits(gf2n_matrix name, const gf2n_field *f) {
    const bool is_8 = strcmp(f->spec->modulus, "x^8+x^4+x^3+x^2+1") == 0;
    const bool is_16 = strcmp(f->spec->modulus, "x^16+x^12+x^3+x+1") == 0;
    const bool is_32 = strcmp(f->spec->modulus, "x^32+x^22+x^2+x+1") == 0;
    switch (name) {
    case GF2N_MATRIX_CAUCHY: return true;
    case GF2N_MATRIX_JERASURE: return is_8 || is_16 || is_32;
    case GF2N_MATRIX_LIBERASURECODE: return is_16;
    default: return is_8;
    }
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

/* Lagrange's form scales each row by its shard's weight, and each column by the inverse of its own.
 * A weight is the product of a shard's distances from the data shards. This finds those of the
 * shards from `first` on. */
static void find_lagrange_weights(const gf2n_erasure *code, uint8_t *weights, const uint8_t *points,
                                  size_t first, uint8_t *scratch) {
    const gf2n_field *f = code->field;
    const size_t size = f->element_size;
    const size_t total = code->k + code->m;
    for (size_t shard = first; shard < total; shard++)
        gf2n_one(f, weights + shard * size);
    for (size_t d = 0; d < code->k; d++)
        gf2n_multiply_by_distances(f, weights + first * size, points + first * size, total - first,
                                   points + d * size, scratch);
}

static void scale_rows(gf2n_erasure *code, const uint8_t *factors) {
    const gf2n_field *f = code->field;
    for (size_t row = 0; row < code->m; row++)
        gf2n_scale(f, row_of(code, row), factors + row * f->element_size, row_of(code, row),
                   code->k);
}

/* The divisors may be the first row, which therefore goes last. */
static void divide_columns(gf2n_erasure *code, const uint8_t *divisors) {
    for (size_t row = code->m; row-- > 0;)
        gf2n_div(code->field, row_of(code, row), row_of(code, row), divisors, code->k);
}

static void make_first_column_ones(gf2n_erasure *code, uint8_t *scratch) {
    const size_t size = code->field->element_size;
    for (size_t row = 0; row < code->m; row++)
        memcpy(scratch + row * size, row_of(code, row), size);
    gf2n_inv(code->field, scratch, scratch, code->m);
    scale_rows(code, scratch);
}

/* Turns the Cauchy matrix into the named one. `weights` has room for twice k + m elements. */
static void scale_as_named(gf2n_erasure *code, const uint8_t *points, uint8_t *weights) {
    const size_t size = code->field->element_size;
    uint8_t *scratch = weights + (code->k + code->m) * size;
    if (code->name == GF2N_MATRIX_JERASURE) {
        divide_columns(code, code->rows);
        make_first_column_ones(code, scratch);
        return;
    }
    /* liberasurecode goes on to make the first row ones, which undoes the columns' weights. */
    const bool ends_with_ones = code->name == GF2N_MATRIX_LIBERASURECODE;
    find_lagrange_weights(code, weights, points, ends_with_ones ? code->k : 0, scratch);
    scale_rows(code, weights + code->k * size);
    divide_columns(code, ends_with_ones ? code->rows : weights);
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

    const bool is_scaled = code->name != GF2N_MATRIX_CAUCHY;
    const size_t points_size = (code->k + code->m) * f->element_size;
    uint8_t *points = calloc(is_scaled ? 3 : 1, points_size);
    if (points == NULL)
        return GF2N_ERR_MEMORY;
    gf2n_matrix_points(code, points);
    for (size_t row = 0; row < code->m; row++)
        distances(f, row_of(code, row), points, code->k,
                  points + (code->k + row) * f->element_size);
    gf2n_inv(f, code->rows, code->rows, code->k * code->m);

    if (is_scaled)
        scale_as_named(code, points, points + points_size);
    free(points);
    return GF2N_OK;
}
