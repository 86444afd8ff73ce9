/* Which moduli the library takes for irreducible. */
#include <stdio.h>

#include "reference/dense_modulus.h"
#include "runtime/runtime.h"

static bool opens(const char *modulus) {
    gf2n_field *f = NULL;
    const gf2n_status status = gf2n_field_new_modulus(&f, modulus, GF2N_BACKEND_AUTO);
    EXPECT(status == (f != NULL ? GF2N_OK : GF2N_ERR_REDUCIBLE), "%.60s gave '%s'", modulus,
           gf2n_strerror(status));
    gf2n_field_free(f);
    return status == GF2N_OK;
}

START_TEST(every_small_polynomial_agrees_with_a_sieve) {
    enum { END = 1 << 13 };
    bool is_product[END] = {false};
    for (unsigned a = 2; a * a < 4 * END; a++) {
        for (unsigned b = a, product = 0; product < END; b++) {
            product = 0;
            for (unsigned bit = 0; a >> bit != 0; bit++)
                product ^= (a >> bit & 1) * b << bit;
            if (product < END)
                is_product[product] = true;
        }
    }
    for (unsigned f = 4; f < END; f++) {
        char text[16];
        snprintf(text, sizeof text, "0x%x", f);
        EXPECT(opens(text) != is_product[f], "%s is misjudged", text);
    }
}
END_TEST

/* Multiplies a polynomial, of a byte a coefficient, by an irreducible one. */
static void multiply_by(uint8_t *product, const char *factor) {
    gf2n_field *f = open_modulus(factor, GF2N_BACKEND_AUTO);
    const reference ref = reference_for(f);
    gf2n_field_free(f);
    for (size_t i = MAX_DEGREE + 1; i-- > 0;)
        for (size_t j = 1; product[i] != 0 && j <= ref.degree; j++)
            product[i + j] ^= (uint8_t)(ref.modulus[j / 64] >> j % 64 & 1);
}

/* Where the factors are distinct and their degrees divide n, x^(2^n) = x as in a field. A negative
 * degree repeats the factor before. */
static const int factor_degrees[][4] = {{32, 32},     {32, -32},       {64, 64},   {43, 43, 43},
                                        {96, 64, 32}, {2, 569},        {285, 286}, {105, 70, 35},
                                        {191, -191},  {1024, 512, 512}};

START_TEST(a_product_of_irreducibles_is_refused) {
    uint8_t *product = buffer_before_guard(MAX_DEGREE + 1);
    char *list = (char *)buffer_before_guard(5 * MAX_DEGREE + 1);
    modulus_text factor = {""};
    product[0] = 1;
    random_seed((uint64_t)_i);
    for (const int *degree = factor_degrees[_i]; *degree != 0; degree++) {
        if (*degree > 0)
            factor = random_modulus((unsigned)*degree);
        multiply_by(product, factor.text);
    }
    for (int i = 0, length = 0; i <= MAX_DEGREE; i++)
        if (product[i] != 0)
            length += snprintf(list + length, 6, i > 0 ? ",%d" : "%d", i);
    EXPECT(!opens(list), "product %d was taken for a field", _i);
}
END_TEST

void add_irreducibility_tests(TCase *tcase) {
    tcase_add_test(tcase, every_small_polynomial_agrees_with_a_sieve);
    tcase_add_loop_test(tcase, a_product_of_irreducibles_is_refused, 0, COUNT(factor_degrees));
}
