// Polynomials and matrices against NTL.
#include <NTL/GF2EXFactoring.h>

#include <algorithm>
#include <array>

#include "reference/ntl_algebra.hpp"
#include "support/open.h"

namespace {

// Its longer counts reach the FFT, with and without twists, and the ternary transform.
struct Case {
    const char *modulus;
    size_t count;
};

constexpr std::array<Case, 7> cases{{{"0x7", 4200},
                                     {"0x11D", 300},
                                     {"13,4,3,1,0", 800},
                                     {"0x1100B", 260},
                                     {"64,4,3,1,0", 270},
                                     {"128,7,2,1,0", 200},
                                     {"163,7,6,3,0", 70}}};

size_t length(const NTL::vec_GF2E &v) {
    return static_cast<size_t>(v.length());
}

class Field {
public:
    explicit Field(int index)
        : f(open_modulus(cases.at(static_cast<size_t>(index)).modulus, GF2N_BACKEND_AUTO)),
          ref(reference_for(f)) {
        select_ntl_field(ref);
        random_seed(static_cast<uint64_t>(index));
    }
    Field(const Field &) = delete;
    Field &operator=(const Field &) = delete;
    ~Field() {
        gf2n_field_free(f);
    }

    // Its last is not zero.
    [[nodiscard]] uint8_t *random(size_t count) const {
        uint8_t *a = random_array(&ref, count);
        if (count > 0)
            a[(count - 1) * ref.size] |= 1;
        return a;
    }

    [[nodiscard]] uint8_t *packed(const NTL::vec_GF2E &v) const {
        uint8_t *a = buffer_before_guard(length(v) * ref.size);
        for (long i = 0; i < v.length(); i++)
            from_ntl(a + static_cast<size_t>(i) * ref.size, v[i]);
        return a;
    }

    gf2n_field *f;
    reference ref;
};

START_TEST(products_and_divisions) {
    const Field k(_i);
    for (const size_t count :
         {size_t{1}, size_t{2}, size_t{30}, cases.at(static_cast<size_t>(_i)).count}) {
        const uint8_t *a = k.random(2 * count);
        const uint8_t *b = k.random(count);
        uint8_t *first = k.random(3 * count);
        uint8_t *second = k.random(count);
        const NTL::GF2EX x = to_ntl_polynomial(a, 2 * count);
        const NTL::GF2EX y = to_ntl_polynomial(b, count);
        EXPECT_OK(gf2n_poly_mul(k.f, first, a, 2 * count, b, count));
        EXPECT(to_ntl_polynomial(first, 3 * count - 1) == x * y, "a product of %zu", count);
        NTL::GF2EX q;
        NTL::GF2EX r;
        DivRem(q, r, x, y);
        EXPECT_OK(gf2n_poly_divrem(k.f, first, second, a, 2 * count, b, count));
        EXPECT(to_ntl_polynomial(first, count + 1) == q &&
                   to_ntl_polynomial(second, count - 1) == r,
               "a division by %zu", count);
    }
}
END_TEST

START_TEST(values_and_interpolation) {
    const Field k(_i);
    const size_t count = k.ref.degree == 2 ? 4 : 70;
    uint8_t *points = buffer_before_guard(count * k.ref.size);
    for (size_t i = 0; i < count; i++)
        reference_from_integer(&k.ref, points + i * k.ref.size, i);
    gf2n_sqrt(k.f, points, points, count);
    const uint8_t *given = k.random(count);
    uint8_t *found = k.random(count);
    const NTL::vec_GF2E at = to_ntl_vector(points, count);
    EXPECT_OK(gf2n_poly_eval(k.f, found, given, count, points, count));
    EXPECT(to_ntl_vector(found, count) == eval(to_ntl_polynomial(given, count), at), "the values");
    EXPECT_OK(gf2n_poly_interpolate(k.f, found, points, given, count));
    EXPECT(to_ntl_polynomial(found, count) == interpolate(at, to_ntl_vector(given, count)),
           "the coefficients");
}
END_TEST

START_TEST(greatest_common_divisors) {
    const Field k(_i);
    for (const size_t count : {0U, 1U, 2U, 25U}) {
        const NTL::GF2EX common = to_ntl_polynomial(k.random(count), count);
        const NTL::GF2EX a = common * to_ntl_polynomial(k.random(20), 20);
        const NTL::GF2EX b = common * to_ntl_polynomial(k.random(count), count);
        uint8_t *gcd = k.random(50);
        size_t found = 0;
        EXPECT_OK(gf2n_poly_gcd_vartime(k.f, gcd, &found, k.packed(a.rep), length(a.rep),
                                        k.packed(b.rep), length(b.rep)));
        EXPECT(to_ntl_vector(gcd, found) == GCD(a, b).rep, "with a factor of %zu", count);
    }
}
END_TEST

START_TEST(roots) {
    const Field k(_i);
    const NTL::GF2EX repeated = BuildFromRoots(to_ntl_vector(k.random(3), 3));
    NTL::GF2EX p = sqr(repeated) * BuildFromRoots(to_ntl_vector(k.random(6), 6)) *
                   to_ntl_polynomial(k.random(5), 5);
    uint8_t *found = k.random(length(p.rep) - 1);
    size_t count = 0;
    EXPECT_OK(gf2n_poly_roots_vartime(k.f, found, &count, k.packed(p.rep), length(p.rep)));
    MakeMonic(p);
    const NTL::GF2EX every_element = FrobeniusMap(p) + NTL::GF2EX(NTL::INIT_MONO, 1);
    EXPECT(BuildFromRoots(to_ntl_vector(found, count)) == GCD(p, every_element), "%zu", count);
}
END_TEST

START_TEST(recurrences) {
    const Field k(_i);
    for (const size_t degree : {1U, 2U, 12U}) {
        const NTL::vec_GF2E taps = to_ntl_vector(k.random(degree), degree);
        NTL::vec_GF2E sequence = to_ntl_vector(k.random(degree), degree);
        for (long i = 0; i <= taps.length(); i++) {
            NTL::GF2E next;
            for (long j = 0; j < taps.length(); j++)
                next += taps[j] * sequence[i + j];
            sequence.append(next);
        }
        uint8_t *p = k.random(length(sequence) + 1);
        size_t count = 0;
        EXPECT_OK(
            gf2n_poly_recurrence_vartime(k.f, p, &count, k.packed(sequence), length(sequence)));
        const NTL::GF2EX least = MinPolySeq(sequence, taps.length());
        EXPECT(count == length(least.rep) && to_ntl_polynomial(p, count) == reverse(least),
               "of degree %zu", degree);
    }
}
END_TEST

// Random entries are often 0 or 1, so many of these are singular.
START_TEST(matrices) {
    const Field k(_i);
    for (const size_t n : {1U, 2U, 2U, 3U, 3U, 4U, 19U}) {
        uint8_t *a = random_array(&k.ref, n * n);
        const uint8_t *b = k.random(n * 3);
        uint8_t *result = k.random(n * std::max<size_t>(n, 3));
        NTL::mat_GF2E x = to_ntl_matrix(a, n, n);
        const NTL::mat_GF2E y = to_ntl_matrix(b, n, 3);
        EXPECT_OK(gf2n_matrix_mul(k.f, result, a, b, n, n, 3));
        EXPECT(to_ntl_matrix(result, n, 3) == x * y, "a product of order %zu", n);

        NTL::GF2E determinant;
        NTL::mat_GF2E inverse;
        inv(determinant, inverse, x);
        const gf2n_status status = IsZero(determinant) != 0 ? GF2N_ERR_SINGULAR : GF2N_OK;
        EXPECT_STATUS(gf2n_matrix_invert(k.f, result, a, n), status);
        EXPECT(status != GF2N_OK || to_ntl_matrix(result, n, n) == inverse, "order %zu", n);
        EXPECT_STATUS(gf2n_matrix_solve(k.f, result, a, b, n, 3), status);
        EXPECT(status != GF2N_OK || to_ntl_matrix(result, n, 3) == inverse * y, "order %zu", n);

        size_t rank = 0;
        EXPECT_OK(gf2n_matrix_echelon_vartime(k.f, a, &rank, n, n));
        EXPECT(rank == static_cast<size_t>(gauss(x)), "the rank of order %zu", n);
    }
}
END_TEST

} // namespace

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "NTL");
    for (const TTest *test : {products_and_divisions, values_and_interpolation,
                              greatest_common_divisors, roots, recurrences, matrices})
        tcase_add_loop_test(tcase, test, 0, cases.size());
}
