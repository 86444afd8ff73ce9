// Polynomials over GF(2): their text, their factors, and each degree's default modulus.
#pragma once

#include <NTL/GF2X.h>

#include <optional>
#include <string>
#include <vector>

namespace gen {

// Throws an Error that names the fault.
NTL::GF2X read_polynomial(const std::string &text);

// As in x^8+x^4+x^3+x+1.
std::string to_text(const NTL::GF2X &f);

// Ascending.
std::vector<long> exponents(const NTL::GF2X &f);

// A factor of least degree, or nothing if f is irreducible. f has degree 1 or more.
std::optional<NTL::GF2X> least_factor(const NTL::GF2X &f);

NTL::GF2X default_modulus(long degree);

} // namespace gen
