// The constants that describe a field. src/base/spec.h says what each one means.
#pragma once

#include <NTL/GF2X.h>

#include <vector>

namespace gen {

struct Constants {
    NTL::GF2X modulus_tail, reciprocal_tail, sqrt_x, trace_mask;
    std::vector<NTL::GF2X> quadratic_roots;
};

Constants derive_constants(const NTL::GF2X &modulus);

} // namespace gen
