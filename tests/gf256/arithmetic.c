/* Element-wise arithmetic. The portable tier covers the code of PORTABLE handles. */
#include "gf256/gf256.h"

enum { PAIRS = 1 << 16 };

START_TEST(every_pair) {
    const unsigned modulus = moduli[_i];
    gf2n_field *f = open_field(modulus, GF2N_BACKEND_AUTO);
    uint8_t *a = buffer_before_guard(PAIRS);
    uint8_t *b = buffer_before_guard(PAIRS);
    uint8_t *products = buffer_before_guard(PAIRS);
    uint8_t *quotients = buffer_before_guard(PAIRS);
    for (size_t i = 0; i < PAIRS; i++) { /* both change from lane to lane */
        a[i] = (uint8_t)i;
        b[i] = (uint8_t)(i / 256 + i);
    }
    gf2n_mul(f, products, a, b, PAIRS);
    EXPECT_STATUS(gf2n_div(f, quotients, products, b, PAIRS), GF2N_ERR_ZERO);
    for (size_t i = 0; i < PAIRS; i++) {
        EXPECT(products[i] == slow_product(modulus, a[i], b[i]), "0x%X: %02x * %02x gave %02x",
               modulus, a[i], b[i], products[i]);
        EXPECT(quotients[i] == (b[i] != 0 ? a[i] : 0), "0x%X: %02x / %02x gave %02x", modulus,
               products[i], b[i], quotients[i]);
    }

    /* The products have every dividend for each divisor, except for the divisor 0. */
    memset(b, 0, 256);
    EXPECT_STATUS(gf2n_div(f, quotients, a, b, 256), GF2N_ERR_ZERO);
    EXPECT(memcmp(quotients, b, 256) == 0, "0x%X: something over 0 is not 0", modulus);
    gf2n_field_free(f);
}
END_TEST

/* Every backend, whether it has kernels for bytes or runs its own algorithm. */
START_TEST(every_element) {
    const unsigned modulus = moduli[_i];
    uint8_t a[256];
    for (size_t i = 0; i < 256; i++)
        a[i] = (uint8_t)i;
    for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++) {
        gf2n_field *f = open_field(modulus, backend);
        if (f == NULL)
            continue;
        uint8_t inverses[256];
        uint8_t squares[256];
        uint8_t roots[256];
        EXPECT_STATUS(gf2n_inv(f, inverses, a, 256), GF2N_ERR_ZERO);
        gf2n_sqr(f, squares, a, 256);
        gf2n_sqrt(f, roots, squares, 256);
        for (size_t i = 0; i < 256; i++)
            EXPECT((i > 0 ? slow_product(modulus, a[i], inverses[i]) == 1 : inverses[i] == 0) &&
                       squares[i] == slow_product(modulus, a[i], a[i]) && roots[i] == a[i],
                   "0x%X/%s is wrong for %02x", modulus, gf2n_backend_name(backend), a[i]);
        gf2n_field_free(f);
    }
}
END_TEST

enum { LONGEST = 200 }; /* over three of the widest vectors */

static void fill_nonzero(uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(1 + random_below(255));
}

/* The last vector overlaps the one before it, which must not spoil a result written in place. */
static void check_length(const gf2n_field *f, unsigned modulus, uint8_t *const arrays[3],
                         size_t count) {
    uint8_t a[LONGEST];
    uint8_t b[LONGEST];
    uint8_t product[LONGEST];
    fill_nonzero(a, count);
    fill_nonzero(b, count);
    for (size_t i = 0; i < count; i++)
        product[i] = slow_product(modulus, a[i], b[i]);

    for (size_t output = 0; output < 3; output++) {
        uint8_t *r = arrays[output];
        gf2n_mul(f, r, memcpy(arrays[0], a, count), memcpy(arrays[1], b, count), count);
        EXPECT(memcmp(r, product, count) == 0, "%zu products into array %zu", count, output);
        EXPECT_OK(
            gf2n_div(f, r, memcpy(arrays[0], product, count), memcpy(arrays[1], b, count), count));
        EXPECT(memcmp(r, a, count) == 0, "%zu quotients into array %zu", count, output);
        EXPECT_OK(gf2n_inv(f, r, memcpy(arrays[0], a, count), count));
        for (size_t i = 0; i < count; i++)
            EXPECT(slow_product(modulus, r[i], a[i]) == 1, "%zu inverses into array %zu", count,
                   output);
    }
}

START_TEST(every_length_against_guard_pages) {
    const unsigned modulus = 0x1F5;
    gf2n_field *f = open_field(modulus, _i == 0 ? GF2N_BACKEND_AUTO : GF2N_BACKEND_PORTABLE);
    uint8_t *starts[3];
    uint8_t *ends[3];
    random_seed(256);
    for (size_t i = 0; i < 3; i++) {
        starts[i] = buffer_after_guard(LONGEST);
        ends[i] = buffer_before_guard(LONGEST) + LONGEST;
    }
    for (size_t count = 0; count <= LONGEST; count++) {
        check_length(f, modulus, starts, count);
        check_length(f, modulus, (uint8_t *[]){ends[0] - count, ends[1] - count, ends[2] - count},
                     count);
    }
    gf2n_field_free(f);
}
END_TEST

static const size_t counts[] = {1, 7, 8, 9, 16, 31, 33, 63, 64, 65, 150};

START_TEST(one_zero_is_reported_wherever_it_lies) {
    const gf2n_field *f = gf2n_field_get(8);
    const size_t count = counts[_i];
    uint8_t a[LONGEST];
    uint8_t r[LONGEST];
    random_seed(count);
    for (size_t zero = 0; zero < count; zero++) {
        fill_nonzero(a, LONGEST);
        a[zero] = 0;
        EXPECT_STATUS(gf2n_inv(f, r, a, count), GF2N_ERR_ZERO);
        EXPECT_OK(gf2n_inv(f, r, a, zero));
        fill_nonzero(r, count);
        EXPECT_OK(gf2n_div(f, r, a, r, count)); /* a dividend may be 0 */
        EXPECT_STATUS(gf2n_div(f, a, a, a, count), GF2N_ERR_ZERO);
        for (size_t i = 0; i < count; i++)
            EXPECT(a[i] == (i != zero), "a / a gave %02x at %zu of %zu", a[i], i, count);
    }
}
END_TEST

void add_arithmetic_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "arithmetic");
    tcase_add_loop_test(tcase, every_pair, 0, MODULUS_COUNT);
    tcase_add_loop_test(tcase, every_element, 0, MODULUS_COUNT);
    tcase_add_loop_test(tcase, every_length_against_guard_pages, 0, 2);
    tcase_add_loop_test(tcase, one_zero_is_reported_wherever_it_lies, 0, (int)COUNT(counts));
}
