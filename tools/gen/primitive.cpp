#include "primitive.hpp"

#include "common/progress.hpp"
#include "ring.hpp"

namespace gen {
namespace {

// x falls short of the group's order exactly if x^(order / p) = 1 for a prime p that divides it.
template <class Poly>
bool falls_short(const Poly &f, const NTL::ZZ &order, const std::vector<NTL::ZZ> &divisors) {
    const typename Poly::modulus_type modulus(f);
    for (const NTL::ZZ &divisor : divisors) {
        show_progress();
        if (IsOne(PowerXMod(order / divisor, modulus)) != 0)
            return true;
    }
    return false;
}

} // namespace

Primitive primitivity(const Polynomial &f, const Factors &factors) {
    const NTL::ZZ order = NTL::power2_ZZ(f.field_degree()) - 1;
    if (in_ring(f, [&](const auto &g) { return falls_short(g, order, factors.primes); }))
        return Primitive::no;
    return factors.composites.empty() ? Primitive::yes : Primitive::undecided;
}

std::string why_undecided(long n, const Factors &factors) {
    return "2^" + std::to_string(n) + " - 1 cannot be factored quickly (a composite of " +
           std::to_string(NumBits(factors.composites.back())) + " bits remains)";
}

} // namespace gen
