// Packed elements as NTL's GF2E.
#pragma once

#include <NTL/GF2E.h>

#include "reference/reference.h"

// Makes the reference's field the one that NTL works in.
inline void select_ntl_field(const reference &ref) {
    NTL::GF2X modulus;
    for (unsigned i = 0; i <= ref.degree; i++)
        SetCoeff(modulus, i, static_cast<long>(ref.modulus[i / 64] >> i % 64 & 1));
    NTL::GF2E::init(modulus);
}

inline NTL::GF2E to_ntl(const uint8_t *packed) {
    const long degree = NTL::GF2E::degree();
    return NTL::conv<NTL::GF2E>(trunc(NTL::GF2XFromBytes(packed, (degree + 7) / 8), degree));
}

inline void from_ntl(uint8_t *packed, const NTL::GF2E &a) {
    BytesFromGF2X(packed, rep(a), (NTL::GF2E::degree() + 7) / 8);
}
