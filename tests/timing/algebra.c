/* Polynomials, matrices and the FFT. Their operands must be valid, so they are marked once made. */
#include "support/open.h"
#include "timing/timing.h"

/* Where several small elements share a product, MemorySanitizer keeps the marks of only one. */
enum { WATCHED = 8 };

static bool has_marks(const uint8_t *result) {
    bool is_marked = false;
    for (size_t i = 0; i < WATCHED; i++)
        is_marked |= is_secret(result + i);
    return is_marked;
}

#define EXPECT_SECRET_SUCCESS(result, call)                                                        \
    do {                                                                                           \
        gf2n_status status_ = GF2N_OK;                                                             \
        mark_public(result, WATCHED);                                                              \
        EXPECT_NO_LEAK(gf2n_field_modulus(f), status_ = (call));                                   \
        EXPECT(status_ == GF2N_OK && has_marks(result), "%s failed, or lost the marks", #call);    \
    } while (0)

/* Each count reaches the FFT, or for the first the ternary transform. */
static const struct {
    unsigned degree;
    gf2n_basis basis;
    size_t count;
} fields[] = {{3, GF2N_BASIS_POLYNOMIAL, 4100}, {8, GF2N_BASIS_POLYNOMIAL, 300},
              {13, GF2N_BASIS_POLYNOMIAL, 770}, {16, GF2N_BASIS_POLYNOMIAL, 200},
              {64, GF2N_BASIS_POLYNOMIAL, 260}, {128, GF2N_BASIS_POLYNOMIAL, 200},
              {233, GF2N_BASIS_POLYNOMIAL, 30}, {18, GF2N_BASIS_NORMAL, 30}};

static gf2n_field *open_field(int i) {
    return open_degree(fields[i].degree, fields[i].basis, GF2N_BACKEND_AUTO);
}

/* The integers from `first`, which are distinct. */
static uint8_t *secret_integers(const gf2n_field *f, size_t first, size_t count) {
    const reference ref = reference_for(f);
    uint8_t *a = buffer_before_guard(count * ref.size);
    for (size_t i = 0; i < count; i++)
        reference_from_integer(&ref, a + i * ref.size, first + i);
    mark_secret(a, count * ref.size);
    return a;
}

START_TEST(polynomials) {
    gf2n_field *f = open_field(_i);
    const size_t size = gf2n_field_element_size(f);
    const size_t count = fields[_i].count;
    const size_t points = fields[_i].degree == 3 ? 7 : 40;
    const uint8_t *a = secret_bytes(2 * count * size);
    uint8_t *b = secret_bytes(count * size);
    uint8_t *r = secret_bytes(2 * count * size);
    memcpy(b + (count - 1) * size, secret_integers(f, 3, 1), size);
    EXPECT_SECRET_SUCCESS(r, gf2n_poly_mul(f, r, a, count, b, count));
    EXPECT_SECRET_SUCCESS(r, gf2n_poly_mul(f, r, a, 20, b, 3));
    EXPECT_SECRET_SUCCESS(r, gf2n_poly_divrem(f, r, NULL, a, count + 5, b, count));
    if (fields[_i].degree == 64)
        EXPECT_SECRET_SUCCESS(r, gf2n_poly_divrem(f, NULL, r, a, 2 * count, b, count));
    EXPECT_SECRET_SUCCESS(r, gf2n_poly_eval(f, r, a, count, b, 2));
    EXPECT_SECRET_SUCCESS(r, gf2n_poly_eval(f, r, a, 9, b, 20));
    EXPECT_SECRET_SUCCESS(r, gf2n_poly_interpolate(f, r, secret_integers(f, 1, points), a, points));
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_tree_of_points) {
    enum { COUNT = 2048 };
    gf2n_field *f = open_degree(16, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO);
    uint8_t *r = secret_bytes((size_t)2 * COUNT);
    const uint8_t *values = secret_bytes((size_t)2 * COUNT);
    EXPECT_SECRET_SUCCESS(r,
                          gf2n_poly_interpolate(f, r, secret_integers(f, 0, COUNT), values, COUNT));
    gf2n_field_free(f);
}
END_TEST

START_TEST(matrices) {
    gf2n_field *f = open_field(_i);
    const size_t size = gf2n_field_element_size(f);
    const size_t n = fields[_i].count > 30 ? 18 : 3;
    uint8_t *a = buffer_before_guard(n * n * size);
    const uint8_t *b = secret_bytes(n * n * size);
    uint8_t *r = secret_bytes(n * n * size);
    for (size_t i = 0; i < n; i++)
        a[(i * n + n - 1 - i) * size] = 3;
    mark_secret(a, n * n * size);
    EXPECT_SECRET_SUCCESS(r, gf2n_matrix_mul(f, r, a, b, 3, n, n));
    EXPECT_SECRET_SUCCESS(r, gf2n_matrix_mul(f, r, a, b, n, 2, 3));
    EXPECT_SECRET_SUCCESS(r, gf2n_matrix_invert(f, r, a, n));
    EXPECT_SECRET_SUCCESS(r, gf2n_matrix_solve(f, r, a, b, n, 1));
    gf2n_field_free(f);
}
END_TEST

START_TEST(transforms) {
    gf2n_field *f = open_field(_i);
    const size_t size = gf2n_field_element_size(f);
    const unsigned degree = fields[_i].degree;
    const unsigned levels = degree < 16 ? degree - 1 : degree == 64 ? 11 : 6;
    uint8_t *data = secret_bytes(size << levels);
    gf2n_fft *fft = NULL;
    EXPECT_OK(gf2n_fft_new(&fft, f, levels));
    EXPECT_NO_LEAK(gf2n_field_modulus(f), gf2n_fft_forward(fft, data, secret_bytes(size)));
    EXPECT_NO_LEAK(gf2n_field_modulus(f), gf2n_fft_inverse(fft, data, NULL));
    EXPECT(is_secret(data), "the marks were lost");
    gf2n_fft_free(fft);
    gf2n_field_free(f);
}
END_TEST

void add_algebra_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, polynomials, 0, COUNT(fields));
    tcase_add_test(tcase, a_tree_of_points);
    tcase_add_loop_test(tcase, matrices, 0, COUNT(fields));
    tcase_add_loop_test(tcase, transforms, 0, COUNT(fields) - 1);
}
