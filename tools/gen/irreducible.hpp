// Ben-Or's test. Each function takes a monic polynomial of degree 1 or more.
#pragma once

#include <optional>

#include "polynomial.hpp"

namespace gen {

bool is_irreducible(const Polynomial &f);

// The irreducible factor that is least as an integer, or nothing if f is irreducible.
std::optional<Polynomial> least_factor(const Polynomial &f);

} // namespace gen
