/* Making handles, and which code they choose. */
#include <limits.h>
#include <stdlib.h>

#include "contract/contract.h"
#include "reference/typed_fields.h"

static void expect_refusal(unsigned degree, int basis, int backend, gf2n_status expected) {
    gf2n_field *f = (gf2n_field *)&expected; /* anything but NULL */
    EXPECT_STATUS(gf2n_field_new(&f, degree, (gf2n_basis)basis, (gf2n_backend)backend), expected);
    EXPECT(f == NULL, "a failure left *out set");
}

static bool serves_polynomial_basis(gf2n_backend backend, unsigned degree, bool is_built_in) {
    if (backend == GF2N_BACKEND_CLMUL)
        return has_feature("pclmul") || has_feature("pmull");
    if (backend == GF2N_BACKEND_SPLIT)
        return is_built_in && degree >= 32 && degree <= 128 && degree % 16 == 0;
    return backend <= GF2N_BACKEND_COMB || backend == GF2N_BACKEND_MONTGOMERY;
}

/* By Mullin, Onyszchuk, Vanstone and Wilson: 2m + 1 is a prime, modulo which 2 has order 2m, or
 * order m where m is odd. Either order implies the prime. */
static bool has_normal_basis(unsigned m) {
    unsigned order = 1;
    for (unsigned power = 2; power != 1; order++)
        power = power > m ? 2 * power - (2 * m + 1) : 2 * power;
    return order == 2 * m || (order == m && m % 2 == 1);
}

/* A default field's id is its degree alone. NULL if the manifest has none. */
static const typed_field *default_field(unsigned degree) {
    for (int i = 0; i < typed_field_count; i++)
        if (typed_fields[i].degree == degree && strchr(typed_fields[i].id, '_') == NULL)
            return &typed_fields[i];
    return NULL;
}

/* How the modulus that gf2n_field_new gives should begin, or NULL if it should refuse. */
static const char *expected_modulus(unsigned degree, gf2n_basis basis, gf2n_backend backend) {
    if (basis == GF2N_BASIS_POLYNOMIAL) {
        const typed_field *t = default_field(degree);
        if (!serves_polynomial_basis(backend, degree, t != NULL))
            return NULL;
        return t != NULL ? t->modulus : "x^";
    }
    if (basis == GF2N_BASIS_NORMAL) {
        const bool serves = backend == GF2N_BACKEND_AUTO || backend >= GF2N_BACKEND_REYHANI;
        return serves && has_normal_basis(degree) ? "" : NULL;
    }
    const bool serves = basis == GF2N_BASIS_TOWER16
                            ? backend == GF2N_BACKEND_GF16_LOG
                            : backend == GF2N_BACKEND_GF8_FULL || backend == GF2N_BACKEND_GF8_LOG;
    for (const listed_tower *tower = listed_towers; serves && tower->degree != 0; tower++)
        if (tower->degree == degree && tower->basis == basis)
            return tower->modulus;
    return NULL;
}

static const char *without_run_time(const char *path) {
    static const char prefix[] = "run-time-";
    return strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : path;
}

static void check_and_free(gf2n_field *f, unsigned degree, gf2n_basis basis, gf2n_backend backend,
                           const char *modulus) {
    const char *name = gf2n_backend_name(backend);
    EXPECT(gf2n_field_degree(f) == degree && gf2n_field_basis(f) == basis &&
               gf2n_field_backend(f) == backend && gf2n_field_element_size(f) == (degree + 7) / 8 &&
               strncmp(gf2n_field_modulus(f), modulus, strlen(modulus)) == 0 &&
               (*gf2n_field_modulus(f) == '\0') == (basis == GF2N_BASIS_NORMAL),
           "%u/%s describes itself wrongly", degree, name);
    EXPECT(gf2n_field_is_constant_time(f) == (backend <= GF2N_BACKEND_CLMUL),
           "%u/%s makes the wrong promise", degree, name);
    if (backend != GF2N_BACKEND_AUTO && backend != GF2N_BACKEND_CLMUL)
        EXPECT(strcmp(without_run_time(gf2n_field_code_path(f)), name) == 0,
               "%u/%s runs other code", degree, name);
    gf2n_field_free(f);
}

/* These two are what keeps a backend from dropping out of the suite unnoticed. */

START_TEST(exactly_the_documented_pairings_open) {
    /* Opening takes longer as the degree grows. tests/runtime opens every one of them once. */
    for (unsigned degree = 2; degree <= 4096; degree += degree < 136   ? 1
                                                        : degree < 586 ? 45
                                                                       : 1755) {
        for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++) {
            for (gf2n_basis basis = 0; basis <= GF2N_BASIS_NORMAL; basis++) {
                const char *modulus = expected_modulus(degree, basis, backend);
                if (modulus == NULL) {
                    expect_refusal(degree, (int)basis, (int)backend, GF2N_ERR_UNSUPPORTED);
                    continue;
                }
                gf2n_field *f = NULL;
                EXPECT_OK(gf2n_field_new(&f, degree, basis, backend));
                check_and_free(f, degree, basis, backend, modulus);
            }
        }
    }
}
END_TEST

START_TEST(every_listed_modulus_opens) {
    const typed_field *t = &typed_fields[_i];
    for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++) {
        const bool serves = serves_polynomial_basis(backend, t->degree, true);
        gf2n_field *f = NULL;
        EXPECT_STATUS(gf2n_field_new_modulus(&f, t->modulus, backend),
                      serves ? GF2N_OK : GF2N_ERR_UNSUPPORTED);
        if (serves)
            check_and_free(f, t->degree, GF2N_BASIS_POLYNOMIAL, backend, t->modulus);
    }
}
END_TEST

START_TEST(built_in_handles_need_no_freeing) {
    const unsigned degree = typed_fields[_i].degree;
    const gf2n_field *f = gf2n_field_get(degree);
    EXPECT((f != NULL) == (default_field(degree) != NULL) && f == gf2n_field_get(degree),
           "degree %u", degree);
    EXPECT(f == NULL || (gf2n_field_backend(f) == GF2N_BACKEND_AUTO &&
                         strcmp(gf2n_field_modulus(f), default_field(degree)->modulus) == 0),
           "degree %u", degree);
}
END_TEST

START_TEST(each_built_in_field_has_its_own_handle) {
    const typed_field *t = &typed_fields[_i];
    const gf2n_field *f = t->field();
    gf2n_field *opened = NULL;
    EXPECT_OK(gf2n_field_new_modulus(&opened, t->modulus, GF2N_BACKEND_AUTO));
    EXPECT(strcmp(gf2n_field_modulus(f), t->modulus) == 0 &&
               gf2n_field_backend(f) == GF2N_BACKEND_AUTO &&
               strcmp(gf2n_field_code_path(f), gf2n_field_code_path(opened)) == 0 &&
               (f == gf2n_field_get(t->degree)) == (t == default_field(t->degree)),
           "gf2n%s_field", t->id);
    gf2n_field_free(opened);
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
    expect_refusal(64, 0, past_the_last_backend(), GF2N_ERR_ARGUMENT);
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

static const char *best_code_path_for_bytes(void) {
    if (has_feature("gfni"))
        return has_feature("avx512") ? "avx512-gfni" : "avx2-gfni";
    static const char *const shuffles[] = {"avx512", "avx2", "ssse3", "neon"};
    for (size_t i = 0; i < COUNT(shuffles); i++)
        if (has_feature(shuffles[i]))
            return shuffles[i];
    return "portable";
}

START_TEST(the_tuned_path_is_the_default) {
    gf2n_field *f = NULL;
    EXPECT_OK(gf2n_field_new_modulus(&f, typed_fields[_i].modulus, GF2N_BACKEND_AUTO));
    const char *path = gf2n_field_code_path(f);
    const char *best = typed_fields[_i].degree == 8 ? best_code_path_for_bytes() : best_code_path();
    if (typed_fields[_i].degree > 128 && has_feature("pclmul") && !has_feature("vpclmul"))
        best = has_feature("avx2") ? "avx2-pclmul" : "pclmul-x1";
    EXPECT(strcmp(path, best) == 0, "AUTO runs %s, not %s", path, best);
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_run_time_field_takes_the_widest_multiplier) {
    const subject *s = subject_at(_i);
    const char *path = without_run_time(gf2n_field_code_path(s->field));
    const char *best = best_code_path();
    if (has_feature("pclmul") && !has_feature("vpclmul"))
        best = "pclmul";
    EXPECT(strcmp(path, best) == 0, "%s runs %s, not %s", s->name, path, best);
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
    tcase_add_test(tcase, exactly_the_documented_pairings_open);
    tcase_add_loop_test(tcase, every_listed_modulus_opens, 0, typed_field_count);
    tcase_add_loop_test(tcase, built_in_handles_need_no_freeing, 0, typed_field_count);
    tcase_add_loop_test(tcase, each_built_in_field_has_its_own_handle, 0, typed_field_count);
    tcase_add_test(tcase, bad_arguments_are_refused);
    tcase_add_loop_test(tcase, the_tuned_path_is_the_default, 0, typed_field_count);
    for (int i = 0; i < subject_count(); i++)
        if (gf2n_field_backend(subject_at(i)->field) == GF2N_BACKEND_AUTO &&
            strncmp(gf2n_field_code_path(subject_at(i)->field), "run-time-", 9) == 0)
            tcase_add_loop_test(tcase, a_run_time_field_takes_the_widest_multiplier, i, i + 1);
    tcase_add_test(tcase, disabled_features_are_not_in_use);
}
