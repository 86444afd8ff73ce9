/* Controls: each kind of broken contract must stop a test build. */
#include <signal.h>

#include "region/choice.h"
#include "support/test.h"

static uint8_t memory[1 << 16];

static void run_job(size_t rows, size_t columns) {
    const gf2n_field *f = gf2n_field_get(8);
    const gf2n_region_job job = {.prepared = memory, .rows = rows, .columns = columns};
    gf2n_best_region_kernel(f)->run(f, &job);
}

START_TEST(too_many_rows) {
    run_job(GF2N_TILE_MAX_ROWS + 1, 1);
}
END_TEST

START_TEST(too_many_columns) {
    run_job(1, GF2N_TILE_MAX_COLUMNS + 1);
}
END_TEST

START_TEST(part_of_a_step) {
    const gf2n_field *f = gf2n_field_get(64);
    uint8_t *region = memory;
    const uint8_t *source = memory;
    const gf2n_region_job job = {
        .rows = 1, .columns = 1, .sources = &source, .outputs = &region, .size = 1};
    gf2n_best_region_kernel(f)->run(f, &job);
}
END_TEST

START_TEST(part_of_a_block) {
    const gf2n_field *f = gf2n_field_get(64);
    f->vector->mul(f, memory, memory, memory, 1);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "contracts");
    tcase_add_test_raise_signal(tcase, too_many_rows, SIGABRT);
    tcase_add_test_raise_signal(tcase, too_many_columns, SIGABRT);
    tcase_add_test_raise_signal(tcase, part_of_a_step, SIGABRT);
    if (gf2n_field_get(64)->vector->lanes > 1)
        tcase_add_test_raise_signal(tcase, part_of_a_block, SIGABRT);
}
