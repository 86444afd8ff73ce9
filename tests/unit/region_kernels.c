/* Which kernel erasure codes run on. A slower one gives the same bytes, so nothing else would
 * notice it. */
#include "region/choice.h"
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

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "region-kernels");
    ADD_FOR_EACH_CODING_SUBJECT(tcase, each_handle_gets_its_fused_kernel);
}
