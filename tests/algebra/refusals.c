/* Every buffer here is one element long, so a call that went on would fault. */
#include "algebra/algebra.h"
#include "support/open.h"

#define REFUSED(call) EXPECT_STATUS(call, GF2N_ERR_ARGUMENT)
#define PAST_LIMIT(call) EXPECT_STATUS(call, GF2N_ERR_LIMIT)

START_TEST(of_polynomials) {
    gf2n_field *f = open_modulus("0x13", GF2N_BACKEND_AUTO);
    const uint8_t *a = copy_of((uint8_t[]){1}, 1);
    uint8_t *out = copy_of((uint8_t[]){9}, 1);
    size_t count = 9;
    const size_t pasts[] = {GF2N_POLY_MAX_COUNT + 1, SIZE_MAX};
    for (const size_t *past = pasts; past < pasts + COUNT(pasts); past++) {
        PAST_LIMIT(gf2n_poly_mul(f, out, a, *past, a, 1));
        PAST_LIMIT(gf2n_poly_mul(f, out, a, 1, a, *past));
        PAST_LIMIT(gf2n_poly_divrem(f, out, NULL, a, *past, a, 1));
        PAST_LIMIT(gf2n_poly_divrem(f, out, NULL, a, 1, a, *past));
        PAST_LIMIT(gf2n_poly_eval(f, out, a, *past, a, 1));
        PAST_LIMIT(gf2n_poly_eval(f, out, a, 1, a, *past));
        PAST_LIMIT(gf2n_poly_interpolate(f, out, a, a, *past));
    }
    const size_t past = GF2N_POLY_MAX_VARTIME_COUNT + 1;
    PAST_LIMIT(gf2n_poly_gcd_vartime(f, out, &count, a, 1, a, past));
    PAST_LIMIT(gf2n_poly_roots_vartime(f, out, &count, a, past));
    PAST_LIMIT(gf2n_poly_recurrence_vartime(f, out, &count, a, past));

    REFUSED(gf2n_poly_mul(NULL, out, a, 1, a, 1));
    REFUSED(gf2n_poly_mul(f, NULL, a, 1, a, 1));
    REFUSED(gf2n_poly_mul(f, out, a, 1, NULL, 1));
    REFUSED(gf2n_poly_divrem(f, out, NULL, NULL, 1, a, 1));
    REFUSED(gf2n_poly_divrem(f, out, out, (uint8_t[]){1, 1}, 2, (uint8_t[]){1, 1}, 2));
    REFUSED(gf2n_poly_eval(f, NULL, a, 1, a, 1));
    REFUSED(gf2n_poly_interpolate(f, NULL, a, a, 1));
    REFUSED(gf2n_poly_interpolate(f, out, a, NULL, 1));
    REFUSED(gf2n_poly_gcd_vartime(f, NULL, &count, a, 1, a, 1));
    REFUSED(gf2n_poly_gcd_vartime(f, out, NULL, a, 1, a, 1));
    REFUSED(gf2n_poly_roots_vartime(f, out, NULL, a, 1));
    REFUSED(gf2n_poly_roots_vartime(f, NULL, &count, (uint8_t[]){1, 1}, 2));
    REFUSED(gf2n_poly_recurrence_vartime(f, NULL, &count, a, 0));
    REFUSED(gf2n_poly_recurrence_vartime(f, out, NULL, a, 0));

    EXPECT_STATUS(gf2n_poly_divrem(f, out, NULL, a, 1, NULL, 0), GF2N_ERR_ZERO);
    EXPECT_STATUS(gf2n_poly_divrem(f, NULL, out, a, 1, (uint8_t[]){1, 0xF0}, 2), GF2N_ERR_ZERO);
    EXPECT_STATUS(gf2n_poly_interpolate(f, out, a, a, 17), GF2N_ERR_ZERO); /* more than there are */
    EXPECT_OK(gf2n_poly_mul(f, out, a, 1, NULL, 0));
    EXPECT_OK(gf2n_poly_mul(f, NULL, NULL, 0, NULL, 0));
    EXPECT_OK(gf2n_poly_interpolate(f, NULL, NULL, NULL, 0));
    EXPECT(*out == 9 && count == 9, "one of them wrote");
    gf2n_field_free(f);
}
END_TEST

START_TEST(of_matrices) {
    gf2n_field *f = open_modulus("0x13", GF2N_BACKEND_AUTO);
    const uint8_t *a = copy_of((uint8_t[]){1}, 1);
    uint8_t *out = copy_of((uint8_t[]){9}, 1);
    size_t rank = 9;
    const size_t wraps = (size_t)1 << 4 * sizeof(size_t);
    PAST_LIMIT(gf2n_matrix_mul(f, out, a, a, 1, GF2N_MATRIX_MAX_ENTRIES + 1, 1));
    PAST_LIMIT(gf2n_matrix_mul(f, out, a, a, wraps, 0, wraps));
    PAST_LIMIT(gf2n_matrix_invert(f, out, a, 16385));
    PAST_LIMIT(gf2n_matrix_solve(f, out, a, a, 1, SIZE_MAX));
    PAST_LIMIT(gf2n_matrix_echelon_vartime(f, out, &rank, wraps, wraps));
    REFUSED(gf2n_matrix_mul(NULL, out, a, a, 1, 1, 1));
    REFUSED(gf2n_matrix_mul(f, out, a, NULL, 1, 1, 1));
    REFUSED(gf2n_matrix_invert(f, NULL, a, 1));
    REFUSED(gf2n_matrix_solve(f, out, a, NULL, 1, 1));
    REFUSED(gf2n_matrix_echelon_vartime(f, NULL, &rank, 1, 1));
    EXPECT_OK(gf2n_matrix_mul(f, NULL, NULL, NULL, SIZE_MAX, 0, 0));
    EXPECT_OK(gf2n_matrix_solve(f, NULL, a, NULL, 1, 0));
    EXPECT(*out == 9 && rank == 9, "one of them wrote");
    EXPECT_OK(gf2n_matrix_echelon_vartime(f, out, NULL, 1, 1));
    EXPECT(*out == 1, "the rank cannot be left out");
    gf2n_field_free(f);
}
END_TEST

START_TEST(of_transforms) {
    gf2n_field *small = open_modulus("0x13", GF2N_BACKEND_AUTO);
    gf2n_field *large = open_degree(64, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO);
    gf2n_fft *fft = (void *)small;
    REFUSED(gf2n_fft_new(NULL, small, 1));
    REFUSED(gf2n_fft_new(&fft, NULL, 1));
    EXPECT(fft == NULL, "a failure must clear it");
    PAST_LIMIT(gf2n_fft_new(&fft, small, 5));
    PAST_LIMIT(gf2n_fft_new(&fft, large, GF2N_FFT_MAX_LOG_SIZE + 1));
    gf2n_fft_free(NULL);
    gf2n_field_free(small);
    gf2n_field_free(large);
}
END_TEST

void add_refusal_tests(TCase *tcase) {
    tcase_add_test(tcase, of_polynomials);
    tcase_add_test(tcase, of_matrices);
    tcase_add_test(tcase, of_transforms);
}
