// Lenstra's elliptic curve method, which finds the smaller factors of a number of any size.
#pragma once

#include <NTL/ZZ.h>

#include <optional>

namespace gen {

// A proper factor of the odd composite n, if this curve finds one. Curves are numbered from 0. One
// finds p if its order modulo p is made of prime powers up to the bound, and at most one prime up
// to a hundred times that.
std::optional<NTL::ZZ> try_curve(const NTL::ZZ &n, long curve, long bound);

// What that costs, in products of two words.
long curve_effort(const NTL::ZZ &n, long bound);

} // namespace gen
