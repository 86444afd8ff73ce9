/* Polynomial bases of many degrees, sparse and dense, on every backend that serves them. */
#include <stdio.h>

#include "reference/dense_modulus.h"
#include "runtime/runtime.h"

static void check_backend(const char *modulus, gf2n_backend backend, size_t count, bool chains) {
    gf2n_field *f = open_modulus(modulus, backend);
    check_products(f, count);
    if (chains)
        check_chains(f);
    gf2n_field_free(f);
}

/* The chains are one piece of code over every backend's products, and long in a large field. */
static void check_modulus(const char *modulus, unsigned degree) {
    const bool is_small = degree <= 260;
    check_backend(modulus, GF2N_BACKEND_AUTO, degree <= 128 ? 75 : degree <= 576 ? 19 : 2, true);
    check_backend(modulus, GF2N_BACKEND_MONTGOMERY, 2, is_small);
    if (takes_plain_backends())
        check_backend(modulus, GF2N_BACKEND_COMB, 2, is_small);
}

static void check_degree(unsigned degree) {
    random_seed(degree);
    gf2n_field *f = open_degree(degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO);
    check_modulus(gf2n_field_modulus(f), degree);
    gf2n_field_free(f);
    check_modulus(random_modulus(degree).text, degree);
}

START_TEST(every_degree_of_up_to_two_words) {
    check_degree((unsigned)_i);
}
END_TEST

/* Both sides of the first word boundaries, and of where Karatsuba's method sets in for each width
 * of vector. */
static const unsigned long_degrees[] = {129, 191, 192, 193, 255, 256, 257, 319, 320,  321,  384,
                                        385, 448, 449, 511, 512, 513, 576, 577, 1280, 1281, 2623};

START_TEST(degrees_of_more_words) {
    check_degree(long_degrees[_i]);
}
END_TEST

START_TEST(the_largest_degrees) {
    random_seed(1);
    for (unsigned degree = 4095; degree <= 4096; degree++) {
        gf2n_field *f = open_degree(degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO);
        check_modulus(gf2n_field_modulus(f), degree);
        gf2n_field_free(f);
    }
}
END_TEST

/* A middle term at n/2, just past it, and next to either end; and many terms, near either end. */
static const struct {
    unsigned degree;
    const char *modulus;
} awkward[] = {{6, "6,3,0"},       {54, "54,27,0"},           {63, "63,32,0"},
               {63, "63,62,0"},    {64, "64,63,61,60,0"},     {127, "127,1,0"},
               {127, "127,63,0"},  {127, "127,64,0"},         {127, "127,126,0"},
               {162, "162,81,0"},  {233, "233,159,0"},        {255, "255,203,0"},
               {191, "191,182,0"}, {257, "257,192,0"},        {129, "129,124,0"},
               {532, "532,531,0"}, {571, "571,569,566,561,0"}};

START_TEST(moduli_on_the_edges_of_each_way_to_reduce) {
    random_seed(2);
    check_modulus(awkward[_i].modulus, awkward[_i].degree);
}
END_TEST

/* The first irreducible x^n + tail from a tail of 40 bits, which is too dense to multiply by shifts
 * and much shorter than an element. */
START_TEST(a_short_dense_tail) {
    const unsigned degree = 200 + 56 * (unsigned)_i;
    char modulus[80];
    gf2n_field *f = NULL;
    unsigned long long tail = 0xF7BDEF7BDFULL;
    do {
        snprintf(modulus, sizeof modulus, "0x1%0*llx", (int)degree / 4, tail += 2);
    } while (gf2n_field_new_modulus(&f, modulus, GF2N_BACKEND_AUTO) == GF2N_ERR_REDUCIBLE);
    gf2n_field_free(f);
    random_seed(3);
    check_modulus(modulus, degree);
}
END_TEST

/* Elements that are not whole words go through a buffer, a chunk at a time. */
START_TEST(lengths_about_a_chunk_in_every_size) {
    random_seed(4);
    const unsigned degree = 8 * (unsigned)_i - 3;
    gf2n_field *f = open_modulus(random_modulus(degree).text, GF2N_BACKEND_AUTO);
    static const size_t counts[] = {64, 66, 128, 130, 136, 264};
    for (size_t i = 0; i < COUNT(counts); i++)
        check_products(f, counts[i]);
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_dense_modulus_is_written_as_it_is_read) {
    random_seed(5);
    const modulus_text hexadecimal = random_modulus(1100);
    gf2n_field *f = open_modulus(hexadecimal.text, GF2N_BACKEND_AUTO);
    const reference ref = reference_for(f);
    for (unsigned digit = 0; digit <= 1100 / 4; digit++)
        EXPECT(hexadecimal.text[2 + 1100 / 4 - digit] ==
                   "0123456789abcdef"[ref.modulus[digit / 16] >> digit % 16 * 4 & 15],
               "digit %u changed", digit);
    gf2n_field_free(f);
}
END_TEST

void add_polynomial_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, every_degree_of_up_to_two_words, 2, 129);
    tcase_add_loop_test(tcase, degrees_of_more_words, 0, COUNT(long_degrees));
    tcase_add_test(tcase, the_largest_degrees);
    tcase_add_loop_test(tcase, moduli_on_the_edges_of_each_way_to_reduce, 0, COUNT(awkward));
    tcase_add_loop_test(tcase, a_short_dense_tail, 0, 2);
    tcase_add_loop_test(tcase, lengths_about_a_chunk_in_every_size, 1, 17);
    tcase_add_test(tcase, a_dense_modulus_is_written_as_it_is_read);
}
