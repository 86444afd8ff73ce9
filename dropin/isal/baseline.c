/* The _base forms, whose tables are as ISA-L's headers lay them out. They read only the
 * coefficients, and hand those to the library, so they take either form of table. */
#include "region/matrix.h"
#include "tables.h"

/* The tables of some columns of a matrix that has k. */
static gf2n_tile table_columns(const uint8_t *tables, int k, int rows, int first, int count) {
    return (gf2n_tile){tables + count_of(first) * ISAL_TABLE_SIZE, count_of(k) * ISAL_TABLE_SIZE,
                       count_of(rows), count_of(count)};
}

static void read_coefficients(const void *context, uint8_t *dst, size_t row, size_t rows,
                              size_t column, size_t columns) {
    const gf2n_tile *tables = context;
    for (size_t i = row; i < row + rows; i++)
        for (size_t j = column; j < column + columns; j++)
            *dst++ =
                tables->first[i * tables->row_stride + j * ISAL_TABLE_SIZE + ISAL_COEFFICIENT_AT];
}

static void apply_coefficients(const gf2n_tile *tables, const uint8_t *const *data,
                               uint8_t *const *outputs, size_t size, bool add) {
    gf2n_region_matrix m = gf2n_region_matrix_of(
        gf2n_field_get(8), (gf2n_tile){.rows = tables->rows, .columns = tables->columns});
    m.make_entries = read_coefficients;
    m.context = tables;
    if (size > 0)
        (void)gf2n_region_matrix_apply_anywhere(&m, outputs, data, size, add);
}

void gf_vect_mul_init_base(uint8_t c, uint8_t *table) {
    for (uint8_t nibble = 0; nibble < 16; nibble++) {
        table[nibble] = gf_mul(c, nibble);
        table[16 + nibble] = gf_mul(c, (uint8_t)(nibble << 4));
    }
}

void ec_init_tables_base(int k, int rows, const uint8_t *matrix, uint8_t *tables) {
    for (size_t i = 0; i < count_of(k) * count_of(rows); i++)
        gf_vect_mul_init_base(matrix[i], tables + i * ISAL_TABLE_SIZE);
}

void ec_encode_data_base(int size, int k, int rows, const uint8_t *tables, uint8_t **data,
                         uint8_t **parity) {
    const gf2n_tile all = table_columns(tables, k, rows, 0, k);
    apply_coefficients(&all, (const uint8_t *const *)data, parity, count_of(size), false);
}

void ec_encode_data_update_base(int size, int k, int rows, int column, const uint8_t *tables,
                                const uint8_t *data, uint8_t **parity) {
    const gf2n_tile one = table_columns(tables, k, rows, column, 1);
    apply_coefficients(&one, &data, parity, count_of(size), true);
}

void gf_vect_dot_prod_base(int size, int k, const uint8_t *tables, uint8_t **data, uint8_t *sum) {
    ec_encode_data_base(size, k, 1, tables, data, &sum);
}

void gf_vect_mad_base(int size, int k, int column, const uint8_t *tables, const uint8_t *data,
                      uint8_t *sum) {
    ec_encode_data_update_base(size, k, 1, column, tables, data, &sum);
}

int gf_vect_mul_base(int size, const uint8_t *table, const uint8_t *data, uint8_t *product) {
    if (!suits_vect_mul(size))
        return -1;
    gf2n_scale(gf2n_field_get(8), product, table + ISAL_COEFFICIENT_AT, data, count_of(size));
    return 0;
}
