/* gf2n_matrix_apply, whose outputs may be among its sources. */
#include <gf2n/matrix.h>

#include "base/secret.h"
#include "region/tiles.h"

enum { MAX_ROWS_IN_PLACE = 1024 };

static bool is_in_place(uint8_t *const out[], size_t rows, const uint8_t *const in[],
                        size_t columns) {
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            if (out[i] == in[j])
                return true;
    return false;
}

/* A strip of every output is worked out before any of it is written. */
static GF2N_NOINLINE void apply_in_place(const gf2n_region_matrix *m, uint8_t *const out[],
                                         const gf2n_regions *sources, size_t size, bool add) {
    _Alignas(GF2N_LINE_SIZE) uint8_t sums[MAX_ROWS_IN_PLACE * GF2N_MAX_SYMBOL_SIZE];
    const size_t rows = m->entries.rows;
    const size_t unit = m->field->element_size;
    const size_t strip = GF2N_MIN(sizeof sums / rows / unit * unit, size);
    for (size_t at = 0; at < size; at += strip) {
        const size_t length = GF2N_MIN(strip, size - at);
        for (size_t row = 0; row < rows; row += m->tile_rows) {
            uint8_t *band[GF2N_TILE_MAX_ROWS];
            for (size_t i = 0; i < rows_in_band(m, row); i++)
                band[i] = sums + (row + i) * strip;
            gf2n_run_band(m, row, sources, at, (gf2n_band_work){.outputs = band, .size = length});
        }
        for (size_t row = 0; row < rows; row++) {
            if (add)
                gf2n_add(m->field, out[row] + at, out[row] + at, sums + row * strip, length / unit);
            else
                memcpy(out[row] + at, sums + row * strip, length);
        }
    }
    wipe(sums, rows * strip);
}

bool gf2n_region_matrix_apply_anywhere(const gf2n_region_matrix *m, uint8_t *const out[],
                                       const uint8_t *const in[], size_t size, bool add) {
    const gf2n_regions sources = read_only_regions(in);
    if (!is_in_place(out, m->entries.rows, in, m->entries.columns))
        gf2n_region_matrix_apply(m, &(gf2n_regions){.pointers = out}, &sources, size, add);
    else if (m->entries.rows <= MAX_ROWS_IN_PLACE)
        apply_in_place(m, out, &sources, size, add);
    else
        return false;
    return true;
}

gf2n_status gf2n_matrix_apply(const gf2n_field *f, uint8_t *const out[], size_t rows,
                              const void *matrix, const uint8_t *const in[], size_t columns,
                              size_t size, bool add) {
    if (f == NULL || (out == NULL && rows != 0) || (in == NULL && columns != 0))
        return GF2N_ERR_ARGUMENT;
    if (!has_region_kernels(f))
        return GF2N_ERR_UNSUPPORTED;
    const gf2n_regions outputs = {.pointers = out};
    const gf2n_regions sources = read_only_regions(in);
    if (rows > PTRDIFF_MAX / sizeof *out || columns > PTRDIFF_MAX / sizeof *in ||
        (rows > 0 && columns > 0 &&
         (matrix == NULL || columns > PTRDIFF_MAX / f->element_size / rows)) ||
        !regions_exist(outputs, rows, size) || !regions_exist(sources, columns, size))
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status = check_region_size(f, size);
    if (status != GF2N_OK || size == 0 || rows == 0)
        return status;

    const gf2n_region_matrix m =
        gf2n_region_matrix_of(f, (gf2n_tile){matrix, columns * f->element_size, rows, columns});
    return gf2n_region_matrix_apply_anywhere(&m, out, in, size, add) ? GF2N_OK : GF2N_ERR_LIMIT;
}
