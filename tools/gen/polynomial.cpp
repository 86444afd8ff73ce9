#include "polynomial.hpp"

#include <NTL/GF2XFactoring.h>

#include <algorithm>
#include <map>

#include "base/polynomial_text.h"
#include "error.hpp"

namespace gen {

using NTL::GF2X;

namespace {

GF2X from_exponents(const std::vector<long> &list) {
    GF2X f;
    for (const long exponent : list)
        SetCoeff(f, exponent);
    return f;
}

} // namespace

GF2X read_polynomial(const std::string &text) {
    gf2n_polynomial_text parsed;
    if (gf2n_read_polynomial(&parsed, text.c_str(), 1) != GF2N_OK) {
        const std::string rest = text.substr(parsed.position, 24);
        throw Error(std::string("cannot read the polynomial at ") +
                    (rest.empty() ? "its end" : "'" + rest + "'") + ": " + parsed.fault);
    }
    GF2X f;
    for (int i = 0; i <= parsed.degree; i++)
        SetCoeff(f, i, parsed.coefficients[i]);
    return f;
}

std::vector<long> exponents(const GF2X &f) {
    std::vector<long> list;
    for (long i = 0; i <= deg(f); i++)
        if (coeff(f, i) == 1)
            list.push_back(i);
    return list;
}

std::string to_text(const GF2X &f) {
    std::string text;
    const std::vector<long> list = exponents(f);
    for (auto e = list.rbegin(); e != list.rend(); ++e) {
        text += text.empty() ? "" : "+";
        text += *e == 0 ? "1" : *e == 1 ? "x" : "x^" + std::to_string(*e);
    }
    return text.empty() ? "0" : text;
}

std::optional<GF2X> least_factor(const GF2X &f) {
    if (IterIrredTest(f) != 0)
        return std::nullopt;
    GF2X least = f;
    for (const auto &factor : CanZass(f)) {
        const GF2X difference = factor.a + least;
        if (coeff(least, deg(difference)) == 1)
            least = factor.a;
    }
    return least;
}

GF2X default_modulus(long degree) {
    // Other libraries and standards fix these. Stored data depends on them, so none may change.
    static const std::map<long, std::vector<long>> fixed = {{8, {8, 4, 3, 2, 0}},
                                                            {16, {16, 12, 3, 1, 0}},
                                                            {32, {32, 22, 2, 1, 0}},
                                                            {127, {127, 63, 0}},
                                                            {239, {239, 158, 0}}};
    if (fixed.count(degree) != 0)
        return from_exponents(fixed.at(degree));

    // The rest are the least trinomial, or else the least pentanomial. A trinomial's reverse is as
    // irreducible as it is, so the least has its middle term in the lower half.
    for (long a = 1; a <= degree / 2; a++)
        if (GF2X f = from_exponents({degree, a, 0}); IterIrredTest(f) != 0)
            return f;
    for (long a = 3; a < degree; a++)
        for (long b = 2; b < a; b++)
            for (long c = 1; c < b; c++)
                if (GF2X f = from_exponents({degree, a, b, c, 0}); IterIrredTest(f) != 0)
                    return f;
    throw Error("degree " + std::to_string(degree) + " has no irreducible pentanomial");
}

} // namespace gen
