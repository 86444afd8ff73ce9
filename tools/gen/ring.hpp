// The bridge to NTL, which has one type for polynomials over GF(2) and another for the rest. An
// algorithm is written once, as a template, and in_ring picks the type.
#pragma once

#include <NTL/GF2EX.h>
#include <NTL/GF2X.h>

#include "polynomial.hpp"

namespace gen {

const NTL::GF2EContext &base_field(long base_bits);

// Coefficient i at bits base_bits * i and up, as in an element. Over GF(2) that is f itself.
NTL::GF2X packed(const Polynomial &f);

void to_ntl(NTL::GF2X &result, const Polynomial &f);
void to_ntl(NTL::GF2EX &result, const Polynomial &f);
Polynomial from_ntl(const NTL::GF2X &f);
Polynomial from_ntl(const NTL::GF2EX &f);

// Calls work with f as a GF2X, or as a GF2EX while its base field is NTL's current one.
template <class Work> auto in_ring(const Polynomial &f, Work work) {
    if (f.base_bits == 1)
        return work(packed(f));
    const NTL::GF2EPush current(base_field(f.base_bits));
    NTL::GF2EX converted;
    to_ntl(converted, f);
    return work(converted);
}

} // namespace gen
