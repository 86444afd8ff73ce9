/* The copies of the erasure kernels that stream. The public calls take them only for more data than
 * the caches hold, so this calls them directly. */
#include "region/choice.h"
#include "region/tiles.h"
#include "support/stripe.h"
#include "timing/timing.h"

/* An output's two ends, of 512 bytes or more, take ordinary stores. Its middle is streamed. */
enum { COLUMNS = 3, SIZE = 2000 };

static void check_streaming(const subject *s, const gf2n_region_matrix *matrix) {
    const gf2n_regions sources = {.first = secret_bytes((size_t)COLUMNS * SIZE), .stride = SIZE};
    const gf2n_regions outputs = {.first = buffer_before_guard(matrix->entries.rows * SIZE),
                                  .stride = SIZE};
    EXPECT(gf2n_can_stream(matrix), "%s does not stream", s->name);
    EXPECT_NO_LEAK(s->name, gf2n_stream(matrix, &outputs, &sources, SIZE));
    EXPECT(is_secret(region_at(&outputs, 0, SIZE / 2)),
           "%s: the marks do not reach a streamed line", s->name);
}

START_TEST(each_count_of_rows) {
    const subject *s = subject_at(_i);
    const size_t most = gf2n_best_region_kernel(s->field)->most_streamed_rows;
    for (size_t rows = 1; rows <= GF2N_MIN(most, GF2N_TILE_MAX_ROWS + 1); rows++) {
        const size_t row_size = COLUMNS * s->size;
        const gf2n_region_matrix matrix = gf2n_region_matrix_of(
            s->field, (gf2n_tile){secret_bytes(rows * row_size), row_size, rows, COLUMNS});
        check_streaming(s, &matrix);
    }
}
END_TEST

START_TEST(a_row_of_ones) {
    static const uint8_t ones[COLUMNS] = {1, 1, 1};
    const subject *s = subject_at(_i);
    gf2n_region_matrix matrix =
        gf2n_region_matrix_of(s->field, (gf2n_tile){ones, COLUMNS, 1, COLUMNS});
    gf2n_region_matrix_notice_sum(&matrix);
    check_streaming(s, &matrix);
}
END_TEST

void add_streaming_tests(TCase *tcase) {
    for (int i = 0; i < subject_count(); i++) {
        const subject *s = subject_at(i);
        if (!has_erasure_codes(s) || gf2n_field_backend(s->field) != GF2N_BACKEND_AUTO ||
            gf2n_plane_ops_of(s->field)->finish_streaming == NULL)
            continue;
        if (gf2n_best_region_kernel(s->field)->most_streamed_rows > 0)
            tcase_add_loop_test(tcase, each_count_of_rows, i, i + 1);
        if (s->size == 1)
            tcase_add_loop_test(tcase, a_row_of_ones, i, i + 1);
    }
}
