#include "ecm.hpp"

#include <NTL/ZZ_p.h>

#include <numeric>
#include <vector>

namespace gen {
namespace {

using NTL::ZZ;
using NTL::ZZ_p;

// A point of a Montgomery curve, up to its sign. Modulo p, zero is the point whose z is 0.
struct Point {
    ZZ_p x, z;
};

class Curve {
public:
    // The curve y^2 = x^3 + (4 * quarter - 2) x^2 + x.
    explicit Curve(const ZZ_p &quarter) : quarter_(quarter) {}

    // These two reuse their temporaries, since allocation would cost more than the arithmetic.
    void twice(Point &result, const Point &p) {
        add(s_, p.x, p.z);
        sub(t_, p.x, p.z);
        sqr(s_, s_);
        sqr(t_, t_);
        mul(result.x, s_, t_);
        s_ -= t_;
        mul(u_, s_, quarter_);
        u_ += t_;
        mul(result.z, s_, u_);
    }

    // The result may be p or q, but not their difference.
    void sum(Point &result, const Point &p, const Point &q, const Point &difference) {
        sub(s_, p.x, p.z);
        add(u_, q.x, q.z);
        s_ *= u_;
        add(t_, p.x, p.z);
        sub(u_, q.x, q.z);
        t_ *= u_;
        add(u_, s_, t_);
        s_ -= t_;
        sqr(u_, u_);
        sqr(s_, s_);
        mul(result.x, u_, difference.z);
        mul(result.z, s_, difference.x);
    }

    // Montgomery's ladder, for k of 1 or more: high - low is always p.
    Point multiple(const Point &p, long k) {
        Point low = p;
        Point high;
        twice(high, p);
        for (long bit = NTL::NumBits(k) - 2; bit >= 0; bit--) {
            const bool is_set = (k >> bit & 1) != 0;
            Point &doubled = is_set ? high : low;
            sum(is_set ? low : high, low, high, p);
            twice(doubled, doubled);
        }
        return low;
    }

private:
    ZZ_p quarter_, s_, t_, u_;
};

// One curve's run. It has succeeded once a number fails to be invertible modulo n, as that number
// shares a factor with n.
class Attempt {
public:
    // Suyama's curves, whose orders are multiples of 12.
    void run(long curve_number, long bound) {
        const ZZ_p sigma(curve_number + 6);
        const ZZ_p u = sigma * sigma - 5;
        const ZZ_p v = 4 * sigma;
        Point p = {power(u, 3), power(v, 3)};
        Curve curve(power(v - u, 3) * (3 * u + v) * invert(16 * p.x * v));

        NTL::PrimeSeq primes;
        for (long count = 1, prime; (prime = primes.next()) <= bound && !factor; count++) {
            for (long reached = prime; reached <= bound; reached *= prime)
                p = curve.multiple(p, prime);
            if (count % 16 == 0)
                invert(p.z); // or small factors would all turn up at once, as n itself
        }
        find_last_prime(curve, p, 100 * bound);
    }

    std::optional<ZZ> factor;

private:
    ZZ_p invert(const ZZ_p &a) {
        ZZ inverse_or_gcd;
        const bool failed = InvModStatus(inverse_or_gcd, rep(a), ZZ_p::modulus()) != 0;
        if (failed && !factor && IsZero(a) == 0)
            factor = inverse_or_gcd;
        return NTL::conv<ZZ_p>(inverse_or_gcd);
    }

    ZZ_p affine_x(const Point &p) {
        return p.x * invert(p.z);
    }

    // If (i * stride +- j) p is zero, then (i * stride) p and j p have the same x.
    void find_last_prime(Curve &curve, const Point &p, long limit) {
        constexpr long stride = 2L * 3 * 5 * 7 * 11;
        std::vector<ZZ_p> small_xs;
        for (long j = 1; j < stride / 2 && !factor; j++)
            if (std::gcd(j, stride) == 1)
                small_xs.push_back(affine_x(curve.multiple(p, j)));

        const Point step = curve.multiple(p, stride);
        ZZ_p difference;
        for (long i = 1; (i - 1) * stride < limit && !factor; i++) {
            const ZZ_p large_x = affine_x(curve.multiple(step, i));
            ZZ_p product(1);
            for (const ZZ_p &small_x : small_xs) {
                sub(difference, large_x, small_x);
                product *= difference;
            }
            invert(product);
        }
    }
};

} // namespace

std::optional<ZZ> try_curve(const ZZ &n, long curve, long bound) {
    const NTL::ZZ_pPush current(n);
    Attempt attempt;
    attempt.run(curve, bound);
    return attempt.factor;
}

long curve_effort(const ZZ &n, long bound) {
    const long words = (NumBits(n) + 63) / 64;
    const long overhead = 24;
    return (30 * bound + 25'000) * (words * words + overhead);
}

} // namespace gen
