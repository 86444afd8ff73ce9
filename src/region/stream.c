/* Applying a matrix to regions that lie in memory, and not in a cache.
 *
 * An ordinary store first reads the line that it will replace, and at 10+4 that is 4 of every 18
 * lines that cross the bus. Streaming stores skip the read, but take only whole, aligned lines,
 * while each output has an alignment of its own. So the kernel writes a short strip to the stack,
 * and the lines go out from there. Each strip's buffer follows the end of the one before, which
 * completes the line that the two share.
 */
#include "region/choice.h"
#include "region/recency.h"
#include "region/tiles.h"

enum { STRIP_SIZE = 1024 };

typedef struct staged_row {
    _Alignas(GF2N_LINE_SIZE) uint8_t bytes[GF2N_LINE_SIZE + STRIP_SIZE];
} staged_row;

/* The first and last strips may share a line with the caller's other data. */
static void write_strip(const gf2n_plane_ops *ops, uint8_t *output, uint8_t *strip, size_t size,
                        bool is_first, bool is_last) {
    const size_t behind = is_first ? 0 : (uintptr_t)output % GF2N_LINE_SIZE;
    if (is_first || is_last)
        memcpy(output - behind, strip - behind, behind + size);
    else
        ops->stream(output - behind, strip - behind, size);
    if (!is_last)
        memcpy(strip - GF2N_LINE_SIZE, strip + size - GF2N_LINE_SIZE, GF2N_LINE_SIZE);
}

void gf2n_stream(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                 const gf2n_regions *sources, size_t size) {
    const gf2n_plane_ops *ops = gf2n_plane_ops_of(m->field);
    GF2N_REQUIRE(ops->stream != NULL && m->entries.rows <= GF2N_MAX_STREAMED_ROWS);
    staged_row staged[GF2N_MAX_STREAMED_ROWS];
    uint8_t *strips[GF2N_MAX_STREAMED_ROWS];
    for (size_t row = 0; row < GF2N_MAX_STREAMED_ROWS; row++)
        strips[row] = staged[row].bytes + GF2N_LINE_SIZE;

    const size_t strip = strip_within(m, STRIP_SIZE);
    for (size_t at = 0; at < size; at += strip) {
        const size_t length = GF2N_MIN(strip, size - at);
        for (size_t row = 0; row < m->entries.rows; row += m->tile_rows) {
            gf2n_run_band(m, row, sources, at,
                          (gf2n_band_work){.outputs = strips + row,
                                           .size = length,
                                           .prefetch_distance = GF2N_MEMORY_DISTANCE});
            for (size_t i = row; i < row + rows_in_band(m, row); i++)
                write_strip(ops, region_at(outputs, i, at), strips[i], length, at == 0,
                            at + length == size);
        }
    }
    ops->finish_streaming();
}

bool gf2n_should_stream(const gf2n_region_matrix *m, const gf2n_regions *outputs, size_t size) {
    const size_t rows = m->entries.rows;
    const uint64_t moved = (uint64_t)size * (rows + m->entries.columns);
    return rows <= m->kernel->most_streamed_rows && (uint64_t)size * rows >= GF2N_LEAST_STREAMED &&
           gf2n_plane_ops_of(m->field)->stream != NULL &&
           gf2n_output_is_cold(region_at(outputs, 0, 0), moved);
}
