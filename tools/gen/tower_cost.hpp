// What one multiplication in a tower costs, counted as by Luo, Bowers, Oprea and Xu.
#pragma once

#include <string>

#include "polynomial.hpp"

namespace gen {

// As in "19 multiplications, 31 look-ups": products in the base field, and the reads of log and
// antilog tables that they take.
std::string cost_text(const Polynomial &modulus);

} // namespace gen
