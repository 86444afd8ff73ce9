// Whether x generates the multiplicative group of the field that a modulus defines.
#pragma once

#include <string>

#include "mersenne.hpp"
#include "polynomial.hpp"

namespace gen {

enum class Primitive { yes, no, undecided };

// f is irreducible, and the factors are those of its group's order. If some are composite, the
// others may still show that it is not primitive.
Primitive primitivity(const Polynomial &f, const Factors &factors);

// Says why, given factors of 2^n - 1 that are not all prime.
std::string why_undecided(long n, const Factors &factors);

} // namespace gen
