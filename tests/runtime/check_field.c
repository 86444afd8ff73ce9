/* A brief check of any handle against the reference, for tests that go through many fields. */
#include "runtime/runtime.h"

#define EXPECT_RIGHT(f, what, condition)                                                           \
    EXPECT(condition, "%s is wrong in degree %u on %s, modulo '%.60s'", what,                      \
           gf2n_field_degree(f), gf2n_field_code_path(f), gf2n_field_modulus(f))

/* With the densest operands first, which reach the highest bit of a product. */
static uint8_t *operands(const reference *ref, size_t count) {
    return memset(random_array(ref, count), 0xFF, ref->size);
}

static void check_elementwise(const gf2n_field *f, const reference *ref, const uint8_t *a,
                              const uint8_t *b, size_t count) {
    const size_t size = count * ref->size;
    uint8_t *products = copy_of(a, size);
    uint8_t *roots = copy_of(a, size);
    uint8_t *squares = copy_of(b, size);
    uint8_t *sums = copy_of(b, size);
    const uint8_t *c = b + size - ref->size;
    gf2n_mul(f, products, products, b, count);
    gf2n_sqrt(f, roots, roots, count);
    gf2n_sqr(f, squares, a, count);
    gf2n_scale_add(f, sums, c, a, count);
    for (size_t at = 0; at < size; at += ref->size) {
        element scaled;
        reference_mul(ref, scaled, c, a + at);
        EXPECT_RIGHT(f, "mul", reference_is_product(ref, products + at, a + at, b + at));
        EXPECT_RIGHT(f, "sqrt", reference_is_square_root(ref, roots + at, a + at));
        EXPECT_RIGHT(f, "sqr", reference_is_product(ref, squares + at, a + at, a + at));
        EXPECT_RIGHT(f, "scale_add", reference_is_sum(ref, sums + at, b + at, scaled));
    }
}

void check_products(const gf2n_field *f, size_t count) {
    const reference ref = reference_for(f);
    const uint8_t *a = operands(&ref, count);
    const uint8_t *b = operands(&ref, count);
    check_elementwise(f, &ref, a, b, count);

    element x;
    element actual;
    element expected;
    random_bytes(x, ref.size);
    gf2n_dot(f, actual, a, b, count);
    reference_dot(&ref, expected, a, b, count);
    EXPECT_RIGHT(f, "dot", memcmp(actual, expected, ref.size) == 0);
    gf2n_horner(f, actual, x, a, count);
    reference_horner(&ref, expected, x, a, count);
    EXPECT_RIGHT(f, "horner", memcmp(actual, expected, ref.size) == 0);
    const uint8_t exponent = 0xB5;
    gf2n_pow(f, actual, x, &exponent, 1);
    reference_pow(&ref, expected, x, &exponent, 1);
    EXPECT_RIGHT(f, "pow", memcmp(actual, expected, ref.size) == 0);
    release_buffers();
}

/* The elements z^2 + z are exactly those of trace 0. So if the trace is 0 on a random one, and is 1
 * somewhere, it is very likely the trace. */
static void check_quadratics(const gf2n_field *f, const reference *ref) {
    element z;
    element a;
    element root;
    random_bytes(z, ref->size);
    reference_copy(ref, z, z);
    z[0] &= 0xFE;
    reference_mul(ref, a, z, z);
    reference_add(ref, a, a, z);
    EXPECT_RIGHT(f, "trace", gf2n_trace(f, a) == 0);
    EXPECT_RIGHT(f, "solve_quadratic",
                 gf2n_solve_quadratic(f, root, a) == GF2N_OK && memcmp(root, z, ref->size) == 0);
    for (int trial = 0; gf2n_trace(f, a) == 0; trial++) {
        EXPECT_RIGHT(f, "trace", trial < 64);
        random_bytes(a, ref->size);
    }
    if (ref->degree <= 256)
        EXPECT_RIGHT(f, "solve_quadratic",
                     gf2n_solve_quadratic(f, root, a) == GF2N_ERR_NO_SOLUTION);
}

void check_chains(const gf2n_field *f) {
    const reference ref = reference_for(f);
    uint8_t a[3 * MAX_ELEMENT_SIZE];
    uint8_t inverses[3 * MAX_ELEMENT_SIZE];
    random_bytes(a, 3 * ref.size);
    memset(a + ref.size, 0, ref.size);
    EXPECT_STATUS(gf2n_inv(f, inverses, a, 3), GF2N_ERR_ZERO);
    for (size_t at = 0; at < 3 * ref.size; at += ref.size)
        EXPECT_RIGHT(f, "inv", reference_is_inverse(&ref, inverses + at, a + at));
    check_quadratics(f, &ref);
}
