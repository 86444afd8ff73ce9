// The moduli that stored data depends on. None of them may ever change.
#pragma once

#include <optional>

#include "polynomial.hpp"

namespace gen {

// The modulus of GF(2^degree) over GF(2^base_bits), if a release has fixed it by name.
std::optional<Polynomial> released_modulus(long degree, long base_bits);

// Over GF(2): the released one, or else the least trinomial, or else the least pentanomial.
Polynomial default_modulus(long degree);

} // namespace gen
