/* Applying a matrix to regions that lie in memory, and not in a cache.
 *
 * An ordinary store first reads the line that it will replace, and at 10+4 that is 4 of every 18
 * lines that cross the bus. Streaming stores skip the read; stage.h says how kernels make them.
 * The two ends of an output may share a line with the caller's other data, so they are written in
 * the ordinary way. The first end fills the stages, and the last makes again what those still hold.
 */
#include "region/choice.h"
#include "region/recency.h"
#include "region/tiles.h"

enum { END_SIZE = 2 * GF2N_LONGEST_STEP, STRIP_SIZE = 4 << 10 };

_Static_assert(END_SIZE >= sizeof(gf2n_stage) && STRIP_SIZE % GF2N_LONGEST_STEP == 0,
               "an end covers a stage, and a strip is whole steps");

bool gf2n_can_stream(const gf2n_region_matrix *m) {
    return m->entries.rows <= m->kernel->most_streamed_rows &&
           m->entries.columns <= m->tile_columns;
}

void gf2n_stream(const gf2n_region_matrix *m, const gf2n_regions *outputs,
                 const gf2n_regions *sources, size_t size) {
    GF2N_REQUIRE(gf2n_can_stream(m) && size >= END_SIZE);
    gf2n_stage stages[GF2N_MAX_STREAMED_ROWS];
    gf2n_run_strip(m, outputs, sources, 0, (gf2n_band_work){.size = END_SIZE});
    for (size_t row = 0; row < m->entries.rows; row++)
        memcpy(&stages[row], region_at(outputs, row, END_SIZE - sizeof *stages), sizeof *stages);

    const size_t end = size - size % GF2N_LONGEST_STEP;
    const size_t strip = m->entries.rows > m->tile_rows ? STRIP_SIZE : end;
    for (size_t at = END_SIZE; at < end; at += strip)
        gf2n_run_strip(m, outputs, sources, at,
                       (gf2n_band_work){.size = GF2N_MIN(strip, end - at), .stages = stages});
    gf2n_plane_ops_of(m->field)->finish_streaming();
    gf2n_run_strip(m, outputs, sources, end - END_SIZE,
                   (gf2n_band_work){.size = size - end + END_SIZE});
}

bool gf2n_should_stream(const gf2n_region_matrix *m, const gf2n_regions *outputs, size_t size) {
    const size_t rows = m->entries.rows;
    const uint64_t moved = (uint64_t)size * (rows + m->entries.columns);
    return gf2n_can_stream(m) && (uint64_t)size * rows >= GF2N_LEAST_STREAMED &&
           gf2n_plane_ops_of(m->field)->finish_streaming != NULL &&
           gf2n_output_is_cold(region_at(outputs, 0, 0), moved);
}
