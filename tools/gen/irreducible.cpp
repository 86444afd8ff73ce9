#include "irreducible.hpp"

#include <NTL/GF2EXFactoring.h>
#include <NTL/GF2XFactoring.h>

#include <algorithm>
#include <numeric>

#include "common/progress.hpp"
#include "log_polynomial.hpp"
#include "ring.hpp"

namespace gen {
namespace {

// Over GF(q), x^(q^i) - x is the product of the irreducible polynomials whose degree divides i. So
// f is irreducible if it shares no factor with any of these, for i up to half its degree. Most
// polynomials have a small factor, and fail within a few steps.
//
// Returns 1 if f is irreducible, and otherwise a divisor of f that has all its least factors.
template <class Poly> Poly ben_or(const Poly &f, long base_bits) {
    const typename Poly::modulus_type modulus(f);
    const long last = deg(f) / 2;
    const Poly x(NTL::INIT_MONO, 1);
    Poly power = x;
    Poly product(NTL::INIT_MONO, 0);
    for (long i = 1, next_gcd = 1; i <= last; i++) {
        for (long squaring = 0; squaring < base_bits; squaring++)
            SqrMod(power, power, modulus);
        MulMod(product, product, power + x, modulus);

        // A gcd costs many products, so they grow rarer as a factor grows less likely.
        if (i == next_gcd || i == last) {
            product = GCD(product, f);
            if (deg(product) > 0)
                break;
            next_gcd = i + (i + 1) / 2;
        }
        show_progress();
    }
    return product;
}

Polynomial divisor_with_least_factors(const Polynomial &f) {
    if (f.base_bits == 1)
        return from_ntl(ben_or(packed(f), 1));
    return f.base_bits == 8 ? ben_or(LogPolynomial<8>(f), 8).terms()
                            : ben_or(LogPolynomial<16>(f), 16).terms();
}

} // namespace

bool is_irreducible(const Polynomial &f) {
    // One that is irreducible over GF(2) splits into gcd(degree, base_bits) factors over the base.
    const auto is_one = [](const auto &term) { return term.second == 1; };
    if (std::all_of(f.terms.begin(), f.terms.end(), is_one))
        return std::gcd(f.degree(), f.base_bits) == 1 && deg(ben_or(packed({1, f.terms}), 1)) == 0;
    return divisor_with_least_factors(f).degree() == 0;
}

std::optional<Polynomial> least_factor(const Polynomial &f) {
    return in_ring(divisor_with_least_factors(f), [](const auto &divisor) {
        std::optional<Polynomial> least;
        for (const auto &power : CanZass(divisor)) {
            const Polynomial factor = from_ntl(power.a);
            if (!least || factor.terms < least->terms)
                least = factor;
        }
        return least;
    });
}

} // namespace gen
