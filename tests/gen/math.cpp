// The mathematics of gf2n-gen, against NTL's own tests, brute force and published factors.
#include <NTL/GF2EXFactoring.h>
#include <NTL/GF2XFactoring.h>

#include <algorithm>
#include <sstream>
#include <tuple>
#include <utility>

#include "gen/irreducible.hpp"
#include "gen/primitive.hpp"
#include "gen/ring.hpp"
#include "gen/search.hpp"
#include "support/test.h"

namespace {

using gen::Polynomial;
using gen::Primitive;
using NTL::ZZ;
using Polynomials = std::vector<Polynomial>;

const long all_base_bits[] = {1, 8, 16};

bool ntl_says_irreducible(const Polynomial &f) {
    return gen::in_ring(f, [](const auto &g) { return IterIrredTest(g) != 0; });
}

// Monic, with the bits of `tail` as its lower coefficients.
Polynomial zero_one_polynomial(long base_bits, long degree, long tail) {
    Polynomial f = {base_bits, {{degree, 1}}};
    for (long i = 0; i < degree; i++)
        if ((tail >> i & 1) != 0)
            f.terms[i] = 1;
    return f;
}

Polynomial random_monic(long base_bits, long degree) {
    Polynomial f = {base_bits, {{degree, 1}}};
    for (long i = 0; i < degree; i++)
        if (const long coefficient = NTL::RandomBits_long(base_bits); coefficient != 0)
            f.terms[i] = coefficient;
    return f;
}

Polynomial random_irreducible(long base_bits, long degree) {
    for (;;)
        if (Polynomial f = random_monic(base_bits, degree); ntl_says_irreducible(f))
            return f;
}

void expect_verdict(const Polynomial &f) {
    const std::string text = modulus_text(f);
    const bool expected = ntl_says_irreducible(f);
    const std::optional<Polynomial> factor = least_factor(f);
    EXPECT(is_irreducible(f) == expected && factor.has_value() != expected, "%s", text.c_str());
    const auto is_least = [&](const auto &g) {
        std::vector<decltype(f.terms)> all;
        for (const auto &power : CanZass(g))
            all.push_back(gen::from_ntl(power.a).terms);
        return factor.value_or(f).terms == *std::min_element(all.begin(), all.end());
    };
    EXPECT(gen::in_ring(f, is_least), "the least factor of %s", text.c_str());
}

START_TEST(ben_or_agrees_with_ntl) {
    const long base_bits = all_base_bits[_i];
    for (long degree = 1; degree <= (base_bits == 1 ? 10 : 5); degree++)
        for (long tail = 0; tail < 1L << degree; tail++)
            expect_verdict(zero_one_polynomial(base_bits, degree, tail));
    for (long trial = 0; trial < 150; trial++)
        expect_verdict(random_monic(base_bits, 2 + trial % (160 / base_bits)));
}
END_TEST

// These survive until the last step.
START_TEST(ben_or_finds_factors_of_half_the_degree) {
    const long base_bits = all_base_bits[_i];
    for (long half = 1; half <= 64 / base_bits; half++) {
        const Polynomial a = random_irreducible(base_bits, half);
        expect_verdict(a);
        for (const Polynomial &b :
             {a, random_irreducible(base_bits, half), random_irreducible(base_bits, half + 1)}) {
            expect_verdict(gen::in_ring(a, [&](const auto &first) {
                auto second = first;
                gen::to_ntl(second, b);
                return gen::from_ntl(first * second);
            }));
        }
    }
}
END_TEST

// Coefficients outside GF(2), terms, and the exponents as bits.
using Rank = std::tuple<long, size_t, long>;

Rank rank_of(const Polynomial &f) {
    long outside = 0;
    long exponents = 0;
    for (const auto &[exponent, coefficient] : f.terms) {
        outside += coefficient > 1 ? 1 : 0;
        exponents |= 1L << exponent;
    }
    return {outside, f.terms.size(), exponents};
}

// Every irreducible polynomial up to a rank with at most one coefficient outside GF(2), in order.
Polynomials brute_force(long base_bits, long length, const Rank &last) {
    Polynomials found;
    const auto consider = [&](const Polynomial &f) {
        if (rank_of(f) <= last && ntl_says_irreducible(f))
            found.push_back(f);
    };
    for (long tail = 1; tail < 1L << length; tail += 2) {
        const Polynomial plain = zero_one_polynomial(base_bits, length, tail);
        consider(plain);
        for (long place = 0; place < length && plain.terms.size() <= std::get<1>(last); place++) {
            Polynomial f = plain;
            for (long value = 2; plain.coefficient(place) != 0 && value < 1L << base_bits;
                 value++) {
                f.terms[place] = value;
                consider(f);
            }
        }
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const auto &a, const auto &b) { return rank_of(a) < rank_of(b); });
    return found;
}

void expect_search(long base_bits, long length, const Rank &last) {
    Polynomials found;
    gen::search_moduli(base_bits * length, base_bits, gen::is_irreducible,
                       [&](const Polynomial &f) {
                           if (rank_of(f) > last)
                               return false;
                           found.push_back(f);
                           return true;
                       });
    EXPECT(!found.empty() && found == brute_force(base_bits, length, last),
           "degree %ld over GF(2^%ld)", length, base_bits);
}

// So none of the search's shortcuts loses a polynomial, invents one or changes their order.
START_TEST(search_agrees_with_brute_force) {
    for (long degree = 2; degree <= 16; degree++)
        expect_search(1, degree, {0, 5, NTL_MAX_LONG});
    for (long length = 2; length <= 6; length++)
        expect_search(8, length, {1, 4, NTL_MAX_LONG});
    for (const long length : {8, 10, 12, 14})
        expect_search(8, length, {1, 4, 1L << length | 0xF});
}
END_TEST

// These have an irreducible trinomial, or none, or only coefficients 0 and 1.
START_TEST(large_towers_are_irreducible) {
    const std::pair<long, long> towers[] = {{144, 8},  {144, 16},  {160, 16}, {224, 16},
                                            {256, 8},  {256, 16},  {528, 8},  {1016, 8},
                                            {1024, 8}, {1024, 16}, {4096, 16}};
    for (const auto &[degree, base_bits] : towers) {
        Polynomial best;
        gen::search_moduli(degree, base_bits, gen::is_irreducible, [&](const Polynomial &f) {
            best = f;
            return false;
        });
        EXPECT(best.field_degree() == degree && ntl_says_irreducible(best), "%ld: %s", degree,
               modulus_text(best).c_str());
    }
}
END_TEST

// The search passes over these shapes whatever their coefficients.
START_TEST(barren_shapes_are_reducible) {
    const long base_bits = all_base_bits[_i];
    const auto nonzero = [&] { return 1 + NTL::RandomBnd((1L << base_bits) - 1); };
    for (long trial = 0; trial < 1000; trial++) {
        const long m = 4 + 2 * NTL::RandomBnd(12);
        const long k = 1 + NTL::RandomBnd(m - 1);
        Polynomial f = {base_bits, {{m, 1}, {k, nonzero()}, {0, nonzero()}}};
        EXPECT(m == 2 * k || !ntl_says_irreducible(f), "%s", modulus_text(f).c_str());
        f.terms = {{8 + 4 * (k % 5), 1}, {2, nonzero()}, {1, nonzero()}, {0, nonzero()}};
        EXPECT(!ntl_says_irreducible(f), "%s", modulus_text(f).c_str());
    }
}
END_TEST

START_TEST(primitivity_agrees_with_counting_the_powers_of_x) {
    Polynomials moduli;
    for (long trial = 0; trial < 120; trial++)
        moduli.push_back(random_irreducible(1, 2 + trial % 12));
    for (long trial = 0; trial < 8; trial++)
        moduli.push_back(random_irreducible(8, 2));

    for (const Polynomial &f : moduli) {
        const long order = gen::in_ring(f, [](const auto &modulus) {
            auto power = modulus;
            SetX(power);
            long exponent = 1;
            for (; IsOne(power) == 0; exponent++)
                MulByXMod(power, power, modulus);
            return exponent;
        });
        const long n = f.field_degree();
        const Primitive expected = order == (1L << n) - 1 ? Primitive::yes : Primitive::no;
        EXPECT(primitivity(f, gen::factor_mersenne(n, gen::brief_effort)) == expected, "%s",
               modulus_text(f).c_str());
    }
}
END_TEST

void expect_complete(long n, const gen::Factors &factors) {
    ZZ rest = NTL::power2_ZZ(n) - 1;
    for (const ZZ &prime : factors.primes) {
        EXPECT(ProbPrime(prime) != 0 && divide(rest, prime) != 0, "a factor of 2^%ld - 1", n);
        while (divide(rest, rest, prime) != 0) {
        }
    }
    EXPECT(IsOne(rest) != 0 && factors.composites.empty(), "2^%ld - 1 is not fully factored", n);
}

START_TEST(mersenne_numbers_are_fully_factored) {
    for (long n = 2; n <= 128; n++)
        expect_complete(n, gen::factor_mersenne(n, gen::full_effort));
    expect_complete(364, gen::factor_mersenne(364, gen::full_effort)); // 1093 divides it twice
}
END_TEST

// These take factors that are beyond gf2n-gen's effort. The test proves the ones it is given.
START_TEST(published_factors_decide_the_rest) {
    const std::pair<const char *, std::vector<const char *>> cases[] = {
        {"x^193+x^15+1", {"13821503", "61654440233248340616559"}},
        {"x^571+x^10+x^5+x^2+1",
         {"6969336604531667168509871230100794095801832527002849548226132675916172927"}},
        {"x^2048+x^19+x^14+x^13+1",
         {"274177", "59649589127497217", "1238926361552897", "2424833", "45592577", "6487031809",
          "7455602825647884208337395736200454918783366342657",
          "4659775785220018543264560743076778192897"}},
    };
    for (const auto &[text, published] : cases) {
        const Polynomial f = gen::read_modulus(text);
        gen::Factors factors = gen::factor_mersenne(f.degree(), 0);
        EXPECT(primitivity(f, factors) == Primitive::undecided, "%s", text);

        for (ZZ composite : std::exchange(factors.composites, {})) {
            for (const char *digits : published) {
                ZZ prime;
                std::istringstream(digits) >> prime;
                if (divide(composite, composite, prime) != 0)
                    factors.primes.push_back(prime);
            }
            factors.primes.push_back(composite);
        }
        expect_complete(f.degree(), factors);
        EXPECT(primitivity(f, factors) == Primitive::yes, "%s", text);
    }
}
END_TEST

} // namespace

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "gen");
    tcase_add_loop_test(tcase, ben_or_agrees_with_ntl, 0, COUNT(all_base_bits));
    tcase_add_loop_test(tcase, ben_or_finds_factors_of_half_the_degree, 0, COUNT(all_base_bits));
    tcase_add_test(tcase, search_agrees_with_brute_force);
    tcase_add_test(tcase, large_towers_are_irreducible);
    tcase_add_loop_test(tcase, barren_shapes_are_reducible, 1, COUNT(all_base_bits));
    tcase_add_test(tcase, primitivity_agrees_with_counting_the_powers_of_x);
    tcase_add_test(tcase, mersenne_numbers_are_fully_factored);
    tcase_add_test(tcase, published_factors_decide_the_rest);
}
