/* What allocates. The linker sends the static library's calls through this file. */
#include "gf256/blocks.h"

static bool is_out_of_memory;
static int refusals;

static bool grant(void) {
    refusals += is_out_of_memory;
    return !is_out_of_memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);

void *__wrap_malloc(size_t size) {
    return grant() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return grant() ? __real_calloc(count, size) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

START_TEST(only_making_a_code_allocates) {
    const code c = open_code(parameters_at(0), GF2N_BACKEND_AUTO);
    uint8_t block[FULL_LENGTH];
    gf2n_rs *another = c.rs;

    is_out_of_memory = true;
    random_codeword(&c, block);
    const erasures erased = damage(&c, block, 10, 10);
    const bool mended = decode(&c, block, &erased);
    gf2n_mul(c.field, block, block, block, sizeof block);
    (void)gf2n_inv(c.field, block, block, sizeof block);
    const int refusals_in_use = refusals;
    const gf2n_status status = gf2n_rs_new(&another, c.field, 32, 0, 1);
    is_out_of_memory = false;

    EXPECT(mended && refusals_in_use == 0, "arithmetic, encoding or decoding allocates");
    EXPECT(status == GF2N_ERR_MEMORY && another == NULL, "'%s'", gf2n_strerror(status));
    close_code(&c);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_test(add_case(suite, "memory"), only_making_a_code_allocates);
}
