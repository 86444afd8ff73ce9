/* Coding on the caller's tables. */
#include "cpu/dispatch.h"
#include "isa_list.h"
#include "kernels.h"
#include "region/choice.h"
#include "region/tiles.h"
#include "tables.h"

#define DECLARE(isa) extern const isal_kernels isal_kernels_##isa;
#define ADDRESS(isa) &isal_kernels_##isa,

GF2N_EACH_PLANE_ISA(DECLARE)
DEFINE_DISPATCH(best_kernels, isal_kernels, GF2N_EACH_PLANE_ISA(ADDRESS))

/* Past this, several bands would each fetch the data anew, and the library's strips cost less. */
enum { MOST_UNSTRIPPED = 32 << 10, MOST_ROWS = GF2N_MOST_RUNNING_ROWS };

static isal_kernels kernels;
static size_t
    most_unstreamed[MOST_ROWS]; /* the library may stream longer outputs of so many rows */
static uint8_t every_table[256][ISAL_TABLE_SIZE];

__attribute__((constructor)) static void choose_kernels(void) {
    kernels = *best_kernels();
    const size_t streamed_rows = gf2n_best_region_kernel(gf2n_field_get(8))->most_streamed_rows;
    for (size_t rows = 1; rows <= MOST_ROWS; rows++)
        most_unstreamed[rows - 1] = rows <= streamed_rows ? GF2N_LEAST_STREAMED / rows : INT32_MAX;
    for (unsigned c = 0; c < 256; c++)
        kernels.make_table((uint8_t)c, every_table[c]);
}

void gf_vect_mul_init(uint8_t c, uint8_t *table) {
    memcpy(table, every_table[c], ISAL_TABLE_SIZE);
}

void ec_init_tables(int k, int rows, const uint8_t *matrix, uint8_t *tables) {
    for (size_t i = 0; i < count_of(k) * count_of(rows); i++)
        memcpy(tables + i * ISAL_TABLE_SIZE, every_table[matrix[i]], ISAL_TABLE_SIZE);
}

/* From 1 to `most`. */
GF2N_INLINE bool is_within(int count, size_t most) {
    return (unsigned)count - 1 < most;
}

GF2N_INLINE bool is_aligned(const uint8_t *tables) {
    return ((uintptr_t)tables & kernels.misalignment) == 0;
}

/* Bands of three or four rows are the quickest for each, unless one band can take all that is left.
 */
static size_t next_band(size_t left) {
    return left <= MOST_ROWS ? left : GF2N_TILE_MAX_ROWS;
}

static GF2N_NOINLINE void encode_by_bands(int size, int k, int rows, const uint8_t *tables,
                                          uint8_t **data, uint8_t **parity) {
    if (!is_within(size, MOST_UNSTRIPPED) || k <= 0 || !is_aligned(tables)) {
        ec_encode_data_base(size, k, rows, tables, data, parity);
        return;
    }
    for (size_t row = 0, band = 0; row < count_of(rows); row += band) {
        band = next_band((size_t)rows - row);
        kernels.encode[band - 1]((size_t)size, (size_t)k,
                                 tables + row * (size_t)k * ISAL_TABLE_SIZE, data, parity + row);
    }
}

void ec_encode_data(int size, int k, int rows, const uint8_t *tables, uint8_t **data,
                    uint8_t **parity) {
    if (GF2N_UNLIKELY(!is_within(rows, MOST_ROWS) || !is_within(size, most_unstreamed[rows - 1]) ||
                      k <= 0 || !is_aligned(tables)))
        encode_by_bands(size, k, rows, tables, data, parity);
    else
        kernels.encode[rows - 1]((size_t)size, (size_t)k, tables, data, parity);
}

static GF2N_NOINLINE void update_by_bands(size_t size, size_t k, const uint8_t *column,
                                          const uint8_t *data, uint8_t **parity, size_t rows) {
    for (size_t row = 0, band = 0; row < rows; row += band) {
        band = next_band(rows - row);
        kernels.update[band - 1](size, k, column + row * k * ISAL_TABLE_SIZE, data, parity + row);
    }
}

void ec_encode_data_update(int size, int k, int rows, int column, const uint8_t *tables,
                           const uint8_t *data, uint8_t **parity) {
    if (GF2N_UNLIKELY(size <= 0))
        return;
    tables += (ptrdiff_t)column * ISAL_TABLE_SIZE;
    if (GF2N_UNLIKELY(!is_within(rows, MOST_ROWS)))
        update_by_bands((size_t)size, (size_t)k, tables, data, parity, count_of(rows));
    else
        kernels.update[rows - 1]((size_t)size, (size_t)k, tables, data, parity);
}

void gf_vect_dot_prod(int size, int k, const uint8_t *tables, uint8_t **data, uint8_t *sum) {
    ec_encode_data(size, k, 1, tables, data, &sum);
}

void gf_vect_mad(int size, int k, int column, const uint8_t *tables, const uint8_t *data,
                 uint8_t *sum) {
    ec_encode_data_update(size, k, 1, column, tables, data, &sum);
}

int gf_vect_mul(int size, const uint8_t *table, const void *data, void *product) {
    if (!suits_vect_mul(size))
        return 1;
    kernels.scale(count_of(size), table, data, product);
    return 0;
}

int xor_gen(int count, int size, void **regions) {
    if (count < 3)
        return 1;
    kernels.sum(count_of(size), (size_t)count - 1, (uint8_t *const *)regions);
    return 0;
}
