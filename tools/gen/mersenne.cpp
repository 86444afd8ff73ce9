#include "mersenne.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/progress.hpp"
#include "ecm.hpp"

namespace gen {
namespace {

using NTL::ZZ;

// 2^n - 1 is the product, over the divisors d of n, of the d-th cyclotomic polynomial at 2.
std::map<long, ZZ> cyclotomic_parts(long n) {
    std::map<long, ZZ> parts;
    for (long d = 1; d <= n; d++) {
        if (n % d != 0)
            continue;
        ZZ part = NTL::power2_ZZ(d) - 1;
        for (const auto &[smaller, value] : parts)
            if (d % smaller == 0)
                part /= value;
        parts[d] = part;
    }
    return parts;
}

class Factoring {
public:
    void add_part(long d, ZZ part) {
        // At most one of its primes divides d, and the others are all 1 modulo d.
        constexpr long trials = 1 << 16;
        const auto divide_out = [&](long divisor) {
            while (divide(part, part, divisor) != 0)
                add(ZZ(divisor));
        };
        for (long divisor = 2; divisor <= d; divisor++)
            divide_out(divisor);
        for (long k = 1; k <= trials && IsOne(part) == 0; k++)
            divide_out(k * d + 1);

        // Aurifeuille: for odd h, 2^2h + 1 = (2^h + 1)^2 - 2^(h + 1) is a difference of squares.
        if (d % 8 == 4) {
            const long h = d / 4;
            const ZZ half = GCD(part, NTL::power2_ZZ(h) + 1 + NTL::power2_ZZ((h + 1) / 2));
            add(half);
            part /= half;
        }
        add(part);
    }

    // Each composite in turn gets a curve. Small factors are the likeliest, so bounds start low.
    void spend(long effort) {
        for (long curve = 0; !composites_.empty(); curve++) {
            const long bound = 200 * (curve / 2 + 1);
            for (const ZZ &composite : std::set<ZZ>(composites_)) {
                effort -= curve_effort(composite, bound);
                if (effort < 0)
                    return;
                show_progress();
                if (const auto factor = try_curve(composite, curve, bound)) {
                    composites_.erase(composite);
                    add(*factor);
                    add(composite / *factor);
                }
            }
        }
    }

    [[nodiscard]] Factors result() const {
        return {{primes_.begin(), primes_.end()}, {composites_.begin(), composites_.end()}};
    }

private:
    void add(const ZZ &factor) {
        constexpr long rounds = 32;
        if (IsOne(factor) == 0)
            (ProbPrime(factor, rounds) != 0 ? primes_ : composites_).insert(factor);
    }

    std::set<ZZ> primes_, composites_;
};

} // namespace

Factors factor_mersenne(long n, long effort) {
    const Activity activity("factoring 2^" + std::to_string(n) + " - 1");
    Factoring factoring;
    for (const auto &[d, part] : cyclotomic_parts(n))
        factoring.add_part(d, part);
    factoring.spend(effort);
    return factoring.result();
}

} // namespace gen
