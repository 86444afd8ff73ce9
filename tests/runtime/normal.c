/* Type II optimal normal bases, by every method. */
#include "runtime/runtime.h"

static const gf2n_backend methods[] = {GF2N_BACKEND_AUTO, GF2N_BACKEND_REYHANI,
                                       GF2N_BACKEND_REYHANI_MODIFIED, GF2N_BACKEND_TOEPLITZ2,
                                       GF2N_BACKEND_TOEPLITZ3};

/* All of them up to 600. */
static const unsigned degrees[] = {
    2,   3,   5,   6,   9,   11,  14,  18,  23,  26,  29,  30,  33,  35,  39,  41,  50,  51,  53,
    65,  69,  74,  81,  83,  86,  89,  90,  95,  98,  99,  105, 113, 119, 131, 134, 135, 146, 155,
    158, 173, 174, 179, 183, 186, 189, 191, 194, 209, 210, 221, 230, 231, 233, 239, 243, 245, 251,
    254, 261, 270, 273, 278, 281, 293, 299, 303, 306, 309, 323, 326, 329, 330, 338, 350, 354, 359,
    371, 375, 378, 386, 393, 398, 410, 411, 413, 414, 419, 426, 429, 431, 438, 441, 443, 453, 470,
    473, 483, 491, 495, 509, 515, 519, 530, 531, 543, 545, 554, 558, 561, 575, 585, 593};

/* On both sides of where the network and the count of digits grow, and the last two of all. */
static const unsigned large_degrees[] = {1019, 1026, 1730, 2046, 2049, 4058, 4089};

static void check_degree(unsigned m) {
    random_seed(m);
    for (size_t i = 0; i < (takes_plain_backends() ? COUNT(methods) : 1); i++) {
        gf2n_field *f = open_degree(m, GF2N_BASIS_NORMAL, methods[i]);
        check_products(f, methods[i] == GF2N_BACKEND_AUTO && m <= 1024 ? 11 : 2);
        check_chains(f);
        gf2n_field_free(f);
    }
}

START_TEST(every_degree_up_to_600) {
    check_degree(degrees[_i]);
}
END_TEST

START_TEST(larger_degrees) {
    check_degree(large_degrees[_i]);
}
END_TEST

START_TEST(no_other_degree_has_one) {
    size_t found = 0;
    for (unsigned m = 2; m <= 2000; m++) {
        gf2n_field *f = NULL;
        const gf2n_status status = gf2n_field_new(&f, m, GF2N_BASIS_NORMAL, GF2N_BACKEND_REYHANI);
        gf2n_field_free(f);
        if (status == GF2N_ERR_UNSUPPORTED)
            continue;
        EXPECT(status == GF2N_OK && (found < COUNT(degrees) ? m == degrees[found] : m > 600),
               "degree %u gave '%s'", m, gf2n_strerror(status));
        found++;
    }
    EXPECT(found == 318, "%zu degrees have one", found);
}
END_TEST

START_TEST(bit_i_is_beta_squared_i_times) {
    const unsigned m = degrees[_i];
    gf2n_field *f = open_degree(m, GF2N_BASIS_NORMAL, GF2N_BACKEND_AUTO);
    element power = {1};
    for (unsigned i = 1; i <= m; i++) {
        element expected = {0};
        expected[i % m / 8] = (uint8_t)(1U << i % m % 8);
        gf2n_mul(f, power, power, power, 1);
        EXPECT(memcmp(power, expected, (m + 7) / 8) == 0, "degree %u, bit %u", m, i);
    }
    gf2n_field_free(f);
}
END_TEST

static const struct {
    unsigned m;
    const char *a, *b, *product;
} known[] = {{5, "13", "16", "11"},
             {11, "13", "2d6", "18c"},
             {233, "13", "2d6", "2c2420000000800001008002403004004000218020082a0002000027"}};

START_TEST(a_known_product) {
    for (size_t i = 0; i < COUNT(methods); i++) {
        gf2n_field *f = open_degree(known[_i].m, GF2N_BASIS_NORMAL, methods[i]);
        element a;
        element b;
        element expected;
        EXPECT_OK(gf2n_parse(f, a, known[_i].a));
        EXPECT_OK(gf2n_parse(f, b, known[_i].b));
        EXPECT_OK(gf2n_parse(f, expected, known[_i].product));
        gf2n_mul(f, a, a, b, 1);
        EXPECT(memcmp(a, expected, gf2n_field_element_size(f)) == 0, "%s", gf2n_field_code_path(f));
        gf2n_field_free(f);
    }
}
END_TEST

void add_normal_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, every_degree_up_to_600, 0, COUNT(degrees));
    tcase_add_loop_test(tcase, larger_degrees, 0, COUNT(large_degrees));
    tcase_add_test(tcase, no_other_degree_has_one);
    tcase_add_loop_test(tcase, bit_i_is_beta_squared_i_times, 0, COUNT(degrees));
    tcase_add_loop_test(tcase, a_known_product, 0, COUNT(known));
}
