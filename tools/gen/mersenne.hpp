// Factors 2^n - 1, the order of the multiplicative group of GF(2^n).
#pragma once

#include <NTL/ZZ.h>

#include <vector>

namespace gen {

struct Factors {
    std::vector<NTL::ZZ> primes;     // by Miller-Rabin; each is listed once
    std::vector<NTL::ZZ> composites; // what the effort did not suffice for
};

// Effort is counted in arithmetic, not in time, so every machine gives the same answer. One unit
// is some nanoseconds.
constexpr long brief_effort = 50'000'000;
constexpr long full_effort = 1'000'000'000;

Factors factor_mersenne(long n, long effort);

} // namespace gen
