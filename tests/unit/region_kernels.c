/* What the results of erasure codes do not show: which kernel they run on, since a slower one gives
 * the same bytes, and the ways to use one that only some calls take. */
#include "cpu/cpu.h"
#include "region/choice.h"
#include "region/tiles.h"
#include "support/stripe.h"
#include "support/test.h"

static const char *expected_kernel(const subject *s) {
    const gf2n_backend backend = gf2n_field_backend(s->field);
    const bool is_plain_c = backend == GF2N_BACKEND_PORTABLE;
    const bool has_shuffles = !is_plain_c && (has_feature("ssse3") || has_feature("neon"));
    const bool has_multiplier = !is_plain_c && (has_feature("pclmul") || has_feature("pmull"));
    if (backend > GF2N_BACKEND_CLMUL || gf2n_field_basis(s->field) != GF2N_BASIS_POLYNOMIAL)
        return "unfused"; /* it runs the algorithm that it names */
    if (backend != GF2N_BACKEND_CLMUL &&
        (s->size == 1 || (has_shuffles && (s->size == 2 || s->size == 4))))
        return "planes";
    return s->is_in_manifest || has_multiplier ? "carry-less" : "unfused";
}

START_TEST(each_handle_gets_its_fused_kernel) {
    const subject *s = subject_at(_i);
    const gf2n_region_kernel *kernel = gf2n_best_region_kernel(s->field);
    EXPECT(strcmp(kernel->name, expected_kernel(s)) == 0, "%s runs on the %s kernel", s->name,
           kernel->name);
}
END_TEST

static gf2n_erasure *code_of_ones(const subject *s, size_t k) {
    uint8_t *ones = buffer_before_guard(k * s->size);
    for (size_t i = 0; i < k; i++)
        ones[i * s->size] = 1;
    gf2n_erasure *code = NULL;
    EXPECT_OK(gf2n_erasure_new_matrix(&code, s->field, k, 1, ones));
    return code;
}

/* Returns false if its kernel does not stream. With m = 0 the matrix is one row of ones. */
static bool check_streaming(const subject *s, size_t k, size_t m, size_t size, size_t offset) {
    const stripe t = encoded_stripe(
        m > 0 ? named_code(s->field, k, m, GF2N_MATRIX_CAUCHY) : code_of_ones(s, k), size);
    m = GF2N_MAX(m, 1);
    const size_t room = (size / GF2N_LINE_SIZE + 3) * GF2N_LINE_SIZE;
    uint8_t *actual = memset(buffer_before_guard(m * room), 0xAA, m * room);
    uint8_t *expected = copy_of(actual, m * room);
    uint8_t *outputs[GF2N_MAX_STREAMED_ROWS];
    for (size_t row = 0; row < m; row++) {
        const size_t at = row * room + GF2N_LINE_SIZE + (offset + 21 * row) % GF2N_LINE_SIZE;
        outputs[row] = actual + at;
        memcpy(expected + at, t.shards[k + row], size);
    }
    gf2n_region_matrix matrix =
        gf2n_region_matrix_of(s->field, (gf2n_tile){rows_of(t.code, s->size), k * s->size, m, k});
    gf2n_region_matrix_notice_sum(&matrix);
    const bool streams = gf2n_can_stream(&matrix);
    if (streams) {
        gf2n_stream(&matrix, &(gf2n_regions){.pointers = outputs},
                    &(gf2n_regions){.pointers = t.shards}, size);
        EXPECT(memcmp(actual, expected, m * room) == 0, "%s %zu+%zu: %zu bytes at offset %zu",
               s->name, k, m, size, offset);
    }
    gf2n_erasure_free(t.code);
    release_buffers();
    return streams;
}

START_TEST(streaming_at_every_alignment) {
    const subject *s = subject_at(_i);
    const size_t most_rows = gf2n_best_region_kernel(s->field)->most_streamed_rows;
    for (size_t offset = 0; most_rows > 0 && offset < GF2N_LINE_SIZE; offset++)
        EXPECT(check_streaming(s, 3, 1 + offset % GF2N_MIN(most_rows, 5),
                               (1530 / s->size + 5 * offset) * s->size, offset),
               "%s does not stream", s->name);
    for (size_t offset = 0; offset < GF2N_LINE_SIZE; offset++)
        EXPECT(check_streaming(s, 3, 0, (1530 / s->size + 5 * offset) * s->size, offset),
               "%s does not stream a sum", s->name);
    EXPECT(most_rows == 0 || check_streaming(s, 5, most_rows, 9200 / s->size * s->size, 0),
           "%s does not stream %zu rows", s->name, most_rows);
    EXPECT(!check_streaming(s, 35, 2, 1024 * s->size, 0), "%s streams partial sums", s->name);
}
END_TEST

/* The decision looks at addresses and sizes alone, so the regions need not exist. */
START_TEST(a_cold_call_streams_and_a_small_one_never) {
    const gf2n_field *f = gf2n_field_get(8);
    uint8_t *const output = buffer_before_guard(1);
    const gf2n_regions outputs = {.pointers = &output};
    gf2n_region_matrix matrix = gf2n_region_matrix_of(f, (gf2n_tile){.rows = 1, .columns = 1});
    gf2n_region_kernel kernel = *matrix.kernel;
    matrix.kernel = &kernel;
    const size_t huge = (size_t)1 << 30;
    kernel.most_streamed_rows = 0;
    EXPECT(!gf2n_should_stream(&matrix, &outputs, huge), "a slow kernel streams");
    kernel.most_streamed_rows = 1;
    EXPECT(gf2n_should_stream(&matrix, &outputs, huge), "a gigabyte does not stream");
    EXPECT(!gf2n_should_stream(&matrix, &outputs, 1 << 20), "a small call streams");
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "region-kernels");
    ADD_FOR_EACH_CODING_SUBJECT(tcase, each_handle_gets_its_fused_kernel);
    if (gf2n_plane_ops_of(gf2n_field_get(8))->finish_streaming == NULL)
        return;
    for (int i = 0; i < subject_count(); i++)
        if (has_erasure_codes(subject_at(i)) &&
            gf2n_field_backend(subject_at(i)->field) == GF2N_BACKEND_AUTO)
            tcase_add_loop_test(tcase, streaming_at_every_alignment, i, i + 1);
    if (gf2n_cpu_cache_size() > 0)
        tcase_add_test(tcase, a_cold_call_streams_and_a_small_one_never);
}
