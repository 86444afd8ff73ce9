// Fields that are made at run time, against NTL.
#include <NTL/GF2XFactoring.h>

#include <memory>
#include <string>

#include "reference/ntl_field.hpp"
#include "support/digest.h"
#include "support/open.h"

namespace {

using Field = std::unique_ptr<gf2n_field, void (*)(gf2n_field *)>;

std::string exponents_of(const NTL::GF2X &f) {
    std::string list = std::to_string(deg(f));
    for (long i = 0; i < deg(f); i++)
        if (IsOne(coeff(f, i)) != 0)
            list += "," + std::to_string(i);
    return list;
}

NTL::GF2X modulus_of(const gf2n_field *f) {
    select_ntl_field(reference_for(f));
    return NTL::GF2E::modulus();
}

template <typename Call>
void expect_element(const char *what, Call call, const NTL::GF2E &expected) {
    element actual = {0};
    element packed = {0};
    call(actual);
    from_ntl(packed, expected);
    EXPECT(memcmp(actual, packed, sizeof packed) == 0, "%s differs in degree %ld", what,
           NTL::GF2E::degree());
}

void expect_agreement(const gf2n_field *f, bool with_chains) {
    element a;
    element b;
    uint8_t exponent[3];
    random_bytes(a, sizeof a);
    random_bytes(b, sizeof b);
    random_bytes(exponent, sizeof exponent);
    b[0] |= 1;
    const NTL::GF2E x = to_ntl(a);
    const NTL::GF2E y = to_ntl(b);
    expect_element(
        "mul", [&](uint8_t *r) { gf2n_mul(f, r, a, b, 1); }, x * y);
    expect_element(
        "sqr", [&](uint8_t *r) { gf2n_sqr(f, r, a, 1); }, sqr(x));
    expect_element(
        "pow", [&](uint8_t *r) { gf2n_pow(f, r, a, exponent, sizeof exponent); },
        power(x, NTL::ZZFromBytes(exponent, sizeof exponent)));
    EXPECT(gf2n_trace(f, a) == rep(trace(x)), "trace differs in degree %ld", NTL::GF2E::degree());
    from_ntl(a, sqr(x));
    expect_element(
        "sqrt", [&](uint8_t *r) { gf2n_sqrt(f, r, a, 1); }, x);
    if (!with_chains)
        return;
    expect_element(
        "inv", [&](uint8_t *r) { EXPECT_OK(gf2n_inv(f, r, b, 1)); }, inv(y));
    from_ntl(b, sqr(y) + y);
    expect_element(
        "solve_quadratic", [&](uint8_t *r) { EXPECT_OK(gf2n_solve_quadratic(f, r, b)); }, y + 1);
}

void check_dense_modulus(unsigned degree) {
    NTL::SetSeed(NTL::ZZ(degree));
    random_seed(degree);
    const Field sparse(open_degree(degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO),
                       gf2n_field_free);
    const NTL::GF2X modulus = BuildRandomIrred(modulus_of(sparse.get()));
    NTL::GF2E::init(modulus);
    for (const gf2n_backend backend :
         {GF2N_BACKEND_AUTO, GF2N_BACKEND_PORTABLE, GF2N_BACKEND_COMB, GF2N_BACKEND_MONTGOMERY}) {
        const Field f(open_modulus(exponents_of(modulus).c_str(), backend), gf2n_field_free);
        expect_agreement(f.get(), degree <= 600 || backend == GF2N_BACKEND_AUTO);
    }
}

// Up to 1024, each has the degree below it, itself, and the one above. So do the multiples of
// 1024. The others take turns.
START_TEST(dense_moduli_about_each_word_boundary) {
    const auto boundary = static_cast<unsigned>(64 * _i);
    for (unsigned side = 0; side < 3; side++)
        if (boundary <= 1024 || side == boundary % 3 ||
            (boundary % 1024 == 0 && boundary + side <= 4097))
            check_dense_modulus(boundary - 1 + side);
}
END_TEST

START_TEST(irreducibility_agrees) {
    NTL::SetSeed(NTL::ZZ(_i));
    const long degree = 30 + 33L * _i;
    for (int irreducible = 0; irreducible < 3;) {
        NTL::GF2X f = NTL::random_GF2X(degree);
        SetCoeff(f, degree);
        gf2n_field *field = nullptr;
        const bool expected = IterIrredTest(f) != 0;
        EXPECT_STATUS(gf2n_field_new_modulus(&field, exponents_of(f).c_str(), GF2N_BACKEND_AUTO),
                      expected ? GF2N_OK : GF2N_ERR_REDUCIBLE);
        gf2n_field_free(field);
        irreducible += static_cast<int>(expected);
    }
}
END_TEST

// NTL follows the same rule. It has a table up to degree 2048, and searches above that,
// slowly. So those are pinned by a digest, which is that of Seroussi's "Table of Low-Weight Binary
// Irreducible Polynomials" with the five exceptions put in.
START_TEST(the_default_moduli_are_the_least) {
    uint64_t digest = EMPTY_DIGEST;
    for (unsigned n = 2; n <= 4096; n++) {
        const Field f(open_degree(n, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO), gf2n_field_free);
        const bool is_exception = n == 8 || n == 16 || n == 32 || n == 127 || n == 239;
        if (!is_exception && (n <= 2048 || n % 512 == 1))
            EXPECT((modulus_of(f.get()) == NTL::BuildSparseIrred_GF2X(n)) != 0, "%s is not NTL's",
                   gf2n_field_modulus(f.get()));
        const std::string line = std::string(gf2n_field_modulus(f.get())) + '\n';
        digest = extend_digest(digest, line.data(), line.size());
    }
    EXPECT(digest == UINT64_C(0xdd775e01aab55f69), "a default modulus has changed");
}
END_TEST

// By the definition: beta is x, modulo the m-th of f_0 = 1, f_1 = x + 1, f_i = x f_(i-1) + f_(i-2).
NTL::GF2E from_normal_basis(const uint8_t *a) {
    NTL::GF2E sum;
    auto conjugate = NTL::conv<NTL::GF2E>(NTL::GF2X(NTL::INIT_MONO, 1));
    for (long i = 0; i < NTL::GF2E::degree(); i++, conjugate = sqr(conjugate))
        if ((a[i / 8] >> i % 8 & 1) != 0)
            sum += conjugate;
    return sum;
}

void select_minimal_polynomial_of_beta(unsigned m) {
    NTL::GF2X before(1);
    NTL::GF2X f(1);
    for (unsigned i = 0; i < m; i++) {
        before += f << 1;
        swap(before, f);
    }
    NTL::GF2E::init(f);
}

const unsigned normal_degrees[] = {2, 3, 6, 65, 134, 173, 233, 281, 419, 593, 1026};

START_TEST(a_normal_basis_is_as_defined) {
    const unsigned m = normal_degrees[_i];
    select_minimal_polynomial_of_beta(m);
    random_seed(m);
    for (const gf2n_backend backend :
         {GF2N_BACKEND_AUTO, GF2N_BACKEND_REYHANI, GF2N_BACKEND_REYHANI_MODIFIED,
          GF2N_BACKEND_TOEPLITZ2, GF2N_BACKEND_TOEPLITZ3}) {
        const Field f(open_degree(m, GF2N_BASIS_NORMAL, backend), gf2n_field_free);
        element a;
        element b;
        element product;
        random_bytes(a, sizeof a);
        random_bytes(b, sizeof b);
        gf2n_mul(f.get(), product, a, b, 1);
        EXPECT((from_normal_basis(product) == from_normal_basis(a) * from_normal_basis(b)) != 0 &&
                   gf2n_trace(f.get(), a) == rep(trace(from_normal_basis(a))),
               "%u/%s", m, gf2n_backend_name(backend));
    }
}
END_TEST

// The contract suite's isomorphisms are all far below the limit.
START_TEST(an_isomorphism_between_large_fields) {
    const unsigned m = 593;
    random_seed(m);
    const Field from(open_degree(m, GF2N_BASIS_NORMAL, GF2N_BACKEND_REYHANI), gf2n_field_free);
    select_minimal_polynomial_of_beta(m);
    const Field to(open_modulus(exponents_of(NTL::GF2E::modulus()).c_str(), GF2N_BACKEND_COMB),
                   gf2n_field_free);
    gf2n_iso *iso = nullptr;
    EXPECT_OK(gf2n_iso_new(&iso, from.get(), to.get()));
    element values[3];
    random_bytes(values, sizeof values);
    gf2n_mul(from.get(), values[2], values[0], values[1], 1);
    for (uint8_t *value : values)
        gf2n_iso_apply(iso, value, value, 1);
    gf2n_iso_free(iso);
    const NTL::GF2E product = to_ntl(values[0]) * to_ntl(values[1]);
    EXPECT(IsZero(product) == 0 && (product == to_ntl(values[2])) != 0, "the product is lost");
}
END_TEST

} // namespace

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "dense");
    tcase_add_loop_test(tcase, dense_moduli_about_each_word_boundary, 1, 65);
    tcase_add_loop_test(tcase, irreducibility_agrees, 0, 8);

    tcase = add_case(suite, "default");
    tcase_add_test(tcase, the_default_moduli_are_the_least);

    tcase = add_case(suite, "normal");
    tcase_add_loop_test(tcase, a_normal_basis_is_as_defined, 0, COUNT(normal_degrees));
    tcase_add_test(tcase, an_isomorphism_between_large_fields);
}
