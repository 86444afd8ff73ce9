/* A Vandermonde matrix made systematic holds the Lagrange polynomials of the data shards' points,
 * evaluated at the parity shards' points. That is a Cauchy matrix with its rows and columns scaled,
 * so none needs a k by k inversion, or even its k * m entries. */
#include "erasure/matrices.h"

#include "fft/distances.h"

bool gf2n_is_default_16(const gf2n_field *f) {
    return strcmp(f->spec->modulus, "x^16+x^12+x^3+x+1") == 0;
}

bool gf2n_matrix_suits(gf2n_matrix name, const gf2n_field *f) {
    const bool is_8 = strcmp(f->spec->modulus, "x^8+x^4+x^3+x^2+1") == 0;
    const bool is_32 = strcmp(f->spec->modulus, "x^32+x^22+x^2+x+1") == 0;
    switch (name) {
    case GF2N_MATRIX_CAUCHY: return true;
    case GF2N_MATRIX_JERASURE: return is_8 || gf2n_is_default_16(f) || is_32;
    case GF2N_MATRIX_LIBERASURECODE: return gf2n_is_default_16(f);
    default: return is_8;
    }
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

/* Row i holds the powers of x^i. */
void gf2n_fill_as_isal_rs(const gf2n_field *f, uint8_t *rows, size_t k, size_t m) {
    uint8_t powers[255];
    powers_of_x(f, powers, sizeof powers);
    for (size_t row = 0; row < m; row++)
        for (size_t column = 0; column < k; column++)
            rows[row * k + column] = powers[row * column % sizeof powers];
}

/* The local rows sum to a row of ones, which extends a Cauchy matrix as a point at infinity would.
 * So the code is at least as strong as a Cauchy code with global + 1 rows. */
void gf2n_fill_as_local(const gf2n_field *f, uint8_t *rows, size_t k, size_t groups,
                        size_t global) {
    const size_t size = f->element_size;
    const size_t run = k / groups;
    memset(rows, 0, groups * k * size);
    for (size_t group = 0; group < groups; group++)
        fill_symbols(rows + group * (k + run) * size, size, run, symbol_one(f));
    const gf2n_cauchy cauchy = {.points = {.field = f, .count = k + global},
                                .outputs = {.first = k, .count = global},
                                .sources = {.count = k}};
    gf2n_cauchy_entries(&cauchy, rows + groups * k * size, 0, global, 0, k);
}

/* P and Q stand at 0 and 1, and data shard j at s = t / (t + 1), where t = x^(j + 1). Weighing it
 * by s makes its entry in P 1, and that in Q s / (s + 1) = t, which Q's own weight divides by x. */
static void describe_raid6(const gf2n_field *f, uint8_t *values, uint8_t *weights, size_t k) {
    uint8_t powers[255];
    powers_of_x(f, powers, sizeof powers);
    for (size_t j = 0; j < k; j++)
        values[j] = powers[j + 1] ^ 1;
    gf2n_div(f, values, powers + 1, values, k);
    memcpy(weights, values, k);
    values[k] = 0;
    values[k + 1] = 1;
    weights[k] = 1;
    weights[k + 1] = powers[254];
}

/* Jerasure's points are 0, 1, 2 and so on, but its last is infinity. Moving each point z to
 * 1 / (z + last) only scales the rows and columns, and it brings infinity to 0. */
static void list_values(const gf2n_points *integers, uint8_t *values, gf2n_matrix name) {
    const size_t last = integers->count - 1;
    if (name == GF2N_MATRIX_ZFEC) {
        values[0] = 0;
        powers_of_x(integers->field, values + 1, last);
    } else {
        pack_points(values, integers, (gf2n_point_list){.count = integers->count},
                    point_value(integers, last));
        gf2n_inv(integers->field, values, values, last);
    }
}

/* Lagrange's form weighs a parity shard by the product of its distances from the data shards, and a
 * data shard by the inverse of its own. This finds the products from the point `first` on. */
static bool find_lagrange_products(const gf2n_cauchy *m, uint8_t *weights, size_t first) {
    const gf2n_point_list queries = {.first = first, .count = m->points.count - first};
    gf2n_pool work = {0};
    const bool found = gf2n_distance_products(
        &work, weights + first * m->points.field->element_size, &m->points, m->sources, queries);
    gf2n_pool_release(&work);
    return found;
}

/* Given the parity's weights, sets the data's. */
static void make_first_row_ones(const gf2n_cauchy *m, uint8_t *weights) {
    const gf2n_field *f = m->points.field;
    const size_t k = m->sources.count;
    uint8_t inverse[GF2N_MAX_SYMBOL_SIZE];
    gf2n_inv(f, inverse, weights + k * f->element_size, 1);
    pack_points(weights, &m->points, m->sources, point_value(&m->points, k));
    gf2n_scale(f, weights, inverse, weights, k);
}

static bool find_weights(const gf2n_cauchy *m, uint8_t *weights, gf2n_matrix name) {
    const gf2n_field *f = m->points.field;
    const size_t k = m->sources.count;
    const bool has_ones = name == GF2N_MATRIX_JERASURE || name == GF2N_MATRIX_LIBERASURECODE;
    if (name == GF2N_MATRIX_JERASURE) /* these make its first column constant */
        pack_points(weights + k * f->element_size, &m->points, m->outputs,
                    point_value(&m->points, 0));
    else if (!find_lagrange_products(m, weights, has_ones ? k : 0))
        return false;
    if (has_ones)
        make_first_row_ones(m, weights);
    else
        gf2n_inv(f, weights, weights, k);
    return true;
}

bool gf2n_describe_matrix(gf2n_cauchy *matrix, gf2n_pool *pool, gf2n_matrix name) {
    gf2n_points *points = &matrix->points;
    const size_t size = points->field->element_size;
    if (name == GF2N_MATRIX_ISAL_RS && matrix->outputs.count < 2)
        name = GF2N_MATRIX_JERASURE; /* either is a row of ones */
    points->is_linear =
        name != GF2N_MATRIX_JERASURE && name != GF2N_MATRIX_ZFEC && name != GF2N_MATRIX_ISAL_RS;
    if (name == GF2N_MATRIX_CAUCHY || matrix->outputs.count == 0)
        return true;
    uint8_t *values = points->is_linear ? NULL : gf2n_pool_take(pool, points->count, size);
    uint8_t *weights = gf2n_pool_take(pool, points->count, size);
    if (pool->has_failed)
        return false;
    if (name == GF2N_MATRIX_ISAL_RS)
        describe_raid6(points->field, values, weights, matrix->sources.count);
    else if (values != NULL)
        list_values(points, values, name);
    points->values = values;
    matrix->weights = weights;
    return name == GF2N_MATRIX_ISAL_RS || find_weights(matrix, weights, name);
}
