// The search for moduli that are cheap to reduce by.
#pragma once

#include <functional>

#include "polynomial.hpp"

namespace gen {

using Predicate = std::function<bool(const Polynomial &)>;

// Hands `take` the moduli of GF(2^degree) that pass `test`, best first, until it returns false or
// none is left. The best have the fewest coefficients outside GF(2), then the fewest terms, then
// the least exponents. Over GF(2) only trinomials and pentanomials are tried.
//
// The test may pass only irreducible polynomials, and must judge a polynomial as it does its
// reverse and its conjugates. Tests of irreducibility and of primitivity both do.
//
// Moduli with fewer than `least_outside` coefficients outside GF(2) are not tried.
void search_moduli(long degree, long base_bits, const Predicate &test, const Predicate &take,
                   long least_outside = 0);

} // namespace gen
