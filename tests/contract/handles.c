/* Making handles, and which code they choose. */
#include <limits.h>
#include <stdlib.h>

#include "contract/contract.h"
#include "support/typed_fields.h"

static void expect_refusal(unsigned degree, int basis, int backend, gf2n_status expected) {
    gf2n_field *f = subject_at(0)->field;
    EXPECT_STATUS(gf2n_field_new(&f, degree, (gf2n_basis)basis, (gf2n_backend)backend), expected);
    EXPECT(f == NULL, "a failure left *out set");
}

static bool is_supported(gf2n_basis basis, gf2n_backend backend) {
    if (basis != GF2N_BASIS_POLYNOMIAL)
        return false;
    if (backend == GF2N_BACKEND_CLMUL)
        return has_feature("pclmul") || has_feature("pmull");
    return backend == GF2N_BACKEND_AUTO || backend == GF2N_BACKEND_PORTABLE;
}

/* This is what keeps a backend from dropping out of the suite unnoticed. */
START_TEST(exactly_the_documented_pairings_open) {
    const unsigned degree = typed_fields[_i].degree;
    for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++) {
        for (gf2n_basis basis = 0; basis <= GF2N_BASIS_NORMAL; basis++) {
            if (!is_supported(basis, backend)) {
                expect_refusal(degree, (int)basis, (int)backend, GF2N_ERR_UNSUPPORTED);
                continue;
            }
            gf2n_field *f = NULL;
            EXPECT_OK(gf2n_field_new(&f, degree, basis, backend));
            EXPECT(gf2n_field_degree(f) == degree && gf2n_field_basis(f) == basis &&
                       gf2n_field_backend(f) == backend &&
                       gf2n_field_element_size(f) == (degree + 7) / 8,
                   "%u/%s describes itself wrongly", degree, gf2n_backend_name(backend));
            EXPECT(gf2n_field_is_constant_time(f) == (backend <= GF2N_BACKEND_CLMUL),
                   "%u/%s makes the wrong promise", degree, gf2n_backend_name(backend));
            gf2n_field_free(f);
        }
    }
}
END_TEST

START_TEST(built_in_handles_need_no_freeing) {
    const unsigned degree = typed_fields[_i].degree;
    const gf2n_field *f = gf2n_field_get(degree);
    EXPECT(f != NULL && f == gf2n_field_get(degree), "degree %u", degree);
    EXPECT(gf2n_field_degree(f) == degree && gf2n_field_backend(f) == GF2N_BACKEND_AUTO,
           "degree %u", degree);
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    expect_refusal(0, 0, 0, GF2N_ERR_ARGUMENT);
    expect_refusal(1, 0, 0, GF2N_ERR_ARGUMENT);
    expect_refusal(4097, 0, 0, GF2N_ERR_LIMIT);
    expect_refusal(UINT_MAX, 0, 0, GF2N_ERR_LIMIT);
    expect_refusal(64, -1, 0, GF2N_ERR_ARGUMENT);
    expect_refusal(64, GF2N_BASIS_NORMAL + 1, 0, GF2N_ERR_ARGUMENT);
    expect_refusal(64, 0, -1, GF2N_ERR_ARGUMENT);
    expect_refusal(64, 0, GF2N_BACKEND_TOEPLITZ3 + 1, GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_field_new(NULL, 64, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO),
                  GF2N_ERR_ARGUMENT);
    EXPECT(gf2n_field_get(0) == NULL && gf2n_field_get(4097) == NULL, "a field from nowhere");
    gf2n_field_free(NULL);
}
END_TEST

static const char *best_code_path(void) {
    if (has_feature("vpclmul"))
        return has_feature("avx512") ? "avx512-vpclmul" : "avx2-vpclmul";
    if (has_feature("pclmul"))
        return has_feature("avx512") ? "avx512-pclmul"
               : has_feature("avx2") ? "avx2-pclmul"
                                     : "pclmul";
    return has_feature("pmull") ? "pmull" : "portable";
}

START_TEST(the_tuned_path_is_the_default) {
    const char *path = gf2n_field_code_path(gf2n_field_get(64));
    EXPECT(strcmp(path, best_code_path()) == 0, "AUTO runs %s, not %s", path, best_code_path());

    gf2n_field *f = NULL;
    EXPECT_OK(gf2n_field_new(&f, 64, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_PORTABLE));
    EXPECT(strcmp(gf2n_field_code_path(f), "portable") == 0, "PORTABLE runs other code");
    gf2n_field_free(f);
}
END_TEST

START_TEST(disabled_features_are_not_in_use) {
    static const char *const features[] = {"ssse3", "pclmul",  "avx2", "avx512",
                                           "gfni",  "vpclmul", "neon", "pmull"};
    const char *disabled = getenv("GF2N_DISABLE");
    for (size_t i = 0; disabled != NULL && i < COUNT(features); i++) {
        const char *found = strstr(disabled, features[i]);
        if (strcmp(disabled, "all") == 0 || found == disabled ||
            (found != NULL && found[-1] == ','))
            EXPECT(!has_feature(features[i]), "%s is still in use", features[i]);
    }
}
END_TEST

void add_handle_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, exactly_the_documented_pairings_open, 0, typed_field_count);
    tcase_add_loop_test(tcase, built_in_handles_need_no_freeing, 0, typed_field_count);
    tcase_add_test(tcase, bad_arguments_are_refused);
    tcase_add_test(tcase, the_tuned_path_is_the_default);
    tcase_add_test(tcase, disabled_features_are_not_in_use);
}
