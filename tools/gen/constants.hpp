// The constants that describe a field. src/core/spec.h says what each one means.
#pragma once

#include <NTL/GF2X.h>

#include <optional>
#include <vector>

#include "polynomial.hpp"

namespace gen {

// Elements are packed, so these mean the same in a polynomial basis and in a tower.
struct LinearMaps {
    NTL::GF2X trace_mask;
    std::vector<NTL::GF2X> quadratic_roots, square_roots;
};

LinearMaps derive_linear_maps(const Polynomial &modulus);

// GF(2^8) inside a larger field.
struct ByteSubfield {
    NTL::GF2X generator;
    long window; // the low 8 bits plus the 8 from this one tell its elements apart
};

// These are for a modulus over GF(2).
std::optional<ByteSubfield> byte_subfield(const Polynomial &modulus);
NTL::GF2X modulus_tail(const Polynomial &modulus);
NTL::GF2X reciprocal_tail(const Polynomial &modulus);

} // namespace gen
