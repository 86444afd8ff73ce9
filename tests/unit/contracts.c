/* Controls: each kind of broken contract must stop a test build. */
#include <signal.h>

#include "region/choice.h"
#include "support/test.h"

_Alignas(GF2N_PREPARED_ALIGNMENT) static uint8_t memory[1 << 16];

static void run_job(size_t rows, size_t size, size_t row_gap) {
    const gf2n_field *f = gf2n_field_get(64);
    const gf2n_region_kernel *kernel = gf2n_best_region_kernel(f);
    uint8_t *const outputs[] = {memory, memory, memory, memory, memory};
    const uint8_t *source = memory;
    gf2n_region_job job = {.tile = prepared_at(kernel, memory, rows, 1),
                           .sources = &source,
                           .outputs = outputs,
                           .size = size};
    job.tile.row_stride += row_gap;
    kernel->run(f, &job);
}

START_TEST(a_sound_job) {
    run_job(GF2N_TILE_MAX_ROWS, 8, 0);
}
END_TEST

START_TEST(too_many_rows) {
    run_job(GF2N_TILE_MAX_ROWS + 1, 8, 0);
}
END_TEST

START_TEST(part_of_an_element) {
    run_job(1, 7, 0);
}
END_TEST

START_TEST(strides_that_the_kernel_does_not_take) {
    run_job(2, 8, GF2N_PREPARED_ALIGNMENT);
}
END_TEST

START_TEST(part_of_a_block) {
    const gf2n_field *f = gf2n_field_get(64);
    f->vector->mul(f, memory, memory, memory, 1);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "contracts");
    tcase_add_test(tcase, a_sound_job);
    tcase_add_test_raise_signal(tcase, too_many_rows, SIGABRT);
    tcase_add_test_raise_signal(tcase, part_of_an_element, SIGABRT);
    tcase_add_test_raise_signal(tcase, strides_that_the_kernel_does_not_take, SIGABRT);
    if (gf2n_field_get(64)->vector->lanes > 1)
        tcase_add_test_raise_signal(tcase, part_of_a_block, SIGABRT);
}
