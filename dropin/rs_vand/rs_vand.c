/* liberasurecode ignores what its back end returns, and would checksum and store a fragment that
 * was never written. So coding must not be able to fail, and nothing but making the matrix
 * allocates. That rules out gf2n_erasure_rebuild; with so few shards, Lagrange's form fits on the
 * stack.
 *
 * Shard i has the point i. Let P_S(i) be the product of its distances from the others in a set S,
 * and D be the data. Times u(i), the shards are the values of one polynomial of degree under k,
 * where u(j) = (j + k) P_D(j) / P_D(k) for data, and 1 for parity. So k shards S give any other by
 * the Cauchy matrix that weighs each of S by u / P_S, and the rest by the inverse of that. */
#include "rs_vand.h"

#include "erasure/code.h"

enum { MOST_SHARDS = 256 };

typedef uint8_t element[2];

static bool is_valid_shape(int k, int m) {
    return k >= 1 && m >= 0 && m <= MOST_SHARDS - k;
}

void init_liberasurecode_rs_vand(int k GF2N_UNUSED, int m GF2N_UNUSED) {}

void deinit_liberasurecode_rs_vand(void) {}

int *make_systematic_matrix(int k, int m) {
    gf2n_erasure *code = NULL;
    if (!is_valid_shape(k, m) || gf2n_erasure_new(&code, gf2n_field_get(16), (size_t)k, (size_t)m,
                                                  GF2N_MATRIX_LIBERASURECODE) != GF2N_OK)
        return NULL;
    int *matrix = calloc((size_t)k * ((size_t)k + (size_t)m), sizeof *matrix);
    if (matrix != NULL) {
        /* The packed rows spread out in place, from the last. */
        int *rows = matrix + k * k;
        gf2n_erasure_rows(code, rows);
        for (int i = k * m; i-- > 0;)
            rows[i] = (int)load_le((const uint8_t *)rows + i * 2, 2);
        for (int i = 0; i < k; i++)
            matrix[i * k + i] = 1;
    }
    gf2n_erasure_free(code);
    return matrix;
}

void free_systematic_matrix(int *matrix) {
    free(matrix);
}

static void find_distance_products(const gf2n_points *points, element *products,
                                   gf2n_point_list set) {
    element distances[MOST_SHARDS];
    fill_symbols(*products, 2, points->count, (symbol){1, 0});
    for (size_t i = 0; i < set.count; i++) {
        const size_t point = point_at(set, i);
        for (size_t other = 0; other < points->count; other++)
            store_le(distances[other], 2, other != point ? other ^ point : 1);
        gf2n_mul(points->field, products, products, distances, points->count);
    }
}

/* For a code with some parity. */
static void find_weights(const gf2n_cauchy *m, element *weights) {
    const gf2n_field *f = m->points.field;
    const size_t k = m->sources.count;
    element u[MOST_SHARDS];
    element products[MOST_SHARDS];
    /* A common factor cancels, so this is u times P_D(k). */
    find_distance_products(&m->points, products, (gf2n_point_list){.count = k});
    pack_points(*u, &m->points, (gf2n_point_list){.count = k}, point_value(&m->points, k));
    gf2n_mul(f, u, u, products, k);
    fill_symbols(u[k], 2, m->points.count - k, load_symbol(products[k], 2));

    find_distance_products(&m->points, products, m->sources);
    for (size_t i = 0; i < m->outputs.count; i++) {
        const size_t output = point_at(m->outputs, i);
        const symbol swapped = load_symbol(u[output], 2);
        store_symbol(u[output], 2, load_symbol(products[output], 2));
        store_symbol(products[output], 2, swapped);
    }
    gf2n_div(f, weights, u, products, m->points.count);
}

static void apply(gf2n_entry_maker *make_entries, const void *context, gf2n_tile shape,
                  const gf2n_regions *outputs, const gf2n_regions *sources, int size) {
    gf2n_region_matrix matrix = gf2n_region_matrix_of(gf2n_field_get(16), shape);
    matrix.make_entries = make_entries;
    matrix.context = context;
    gf2n_region_matrix_apply(&matrix, outputs, sources, (size_t)size, false);
}

static bool is_valid_call(int k, int m, int size) {
    return is_valid_shape(k, m) && size >= 0 && size % 2 == 0;
}

/* Writes the missing shards from `first` up to `end`, from the first k that are present. */
static int rebuild(char **data, char **parity, int k, int m, const int *missing, int first, int end,
                   int size) {
    bool is_missing[MOST_SHARDS] = {false};
    if (!is_valid_call(k, m, size))
        return -1;
    for (; *missing >= 0; missing++) {
        if (*missing >= k + m)
            return -1;
        is_missing[*missing] = true;
    }

    uint8_t *shards[MOST_SHARDS];
    uint32_t sources[MOST_SHARDS];
    uint32_t outputs[MOST_SHARDS];
    element weights[MOST_SHARDS];
    gf2n_cauchy matrix = {.points = {.field = gf2n_field_get(16), .count = (size_t)k + (size_t)m},
                          .outputs.listed = outputs,
                          .sources.listed = sources,
                          .weights = *weights};
    for (int i = 0; i < k + m; i++) {
        shards[i] = (uint8_t *)(i < k ? data[i] : parity[i - k]);
        if (!is_missing[i] && matrix.sources.count < (size_t)k)
            sources[matrix.sources.count++] = (uint32_t)i;
        if (is_missing[i] && first <= i && i < end)
            outputs[matrix.outputs.count++] = (uint32_t)i;
    }
    if (matrix.sources.count < (size_t)k)
        return -1;
    if (matrix.outputs.count == 0)
        return 0;
    find_weights(&matrix, weights);
    apply(gf2n_cauchy_entries, &matrix,
          (gf2n_tile){.rows = matrix.outputs.count, .columns = (size_t)k},
          &(gf2n_regions){.pointers = shards, .index = outputs},
          &(gf2n_regions){.pointers = shards, .index = sources}, size);
    return 0;
}

typedef struct generator {
    const int *entries;
    size_t k;
} generator;

static void read_parity_rows(const void *context, uint8_t *dst, size_t row, size_t rows,
                             size_t column, size_t columns) {
    const generator *g = context;
    for (size_t i = row; i < row + rows; i++)
        for (size_t j = column; j < column + columns; j++, dst += 2)
            store_le(dst, 2, (uint16_t)g->entries[(g->k + i) * g->k + j]);
}

int liberasurecode_rs_vand_encode(const int *matrix, char **data, char **parity, int k, int m,
                                  int size) {
    if (!is_valid_call(k, m, size))
        return -1;
    apply(read_parity_rows, &(generator){matrix, (size_t)k},
          (gf2n_tile){.rows = (size_t)m, .columns = (size_t)k},
          &(gf2n_regions){.pointers = (uint8_t **)parity},
          &(gf2n_regions){.pointers = (uint8_t **)data}, size);
    return 0;
}

int liberasurecode_rs_vand_decode(const int *matrix GF2N_UNUSED, char **data, char **parity, int k,
                                  int m, const int *missing, int size, int rebuild_parity) {
    return rebuild(data, parity, k, m, missing, 0, rebuild_parity ? MOST_SHARDS : k, size);
}

int liberasurecode_rs_vand_reconstruct(const int *matrix GF2N_UNUSED, char **data, char **parity,
                                       int k, int m, const int *missing, int wanted, int size) {
    return is_valid_shape(k, m) && wanted >= 0 && wanted < k + m
               ? rebuild(data, parity, k, m, missing, wanted, wanted + 1, size)
               : -1;
}
