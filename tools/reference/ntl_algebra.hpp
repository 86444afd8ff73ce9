// Packed polynomials and matrices as NTL's.
#pragma once

#include <NTL/GF2EX.h>
#include <NTL/mat_GF2E.h>

#include "reference/ntl_field.hpp"

inline NTL::vec_GF2E to_ntl_vector(const uint8_t *packed, size_t count) {
    NTL::vec_GF2E v;
    for (size_t i = 0; i < count; i++, packed += (NTL::GF2E::degree() + 7) / 8)
        v.append(to_ntl(packed));
    return v;
}

inline NTL::GF2EX to_ntl_polynomial(const uint8_t *packed, size_t count) {
    return NTL::conv<NTL::GF2EX>(to_ntl_vector(packed, count));
}

inline NTL::mat_GF2E to_ntl_matrix(const uint8_t *packed, size_t rows, size_t columns) {
    NTL::mat_GF2E m(NTL::INIT_SIZE, static_cast<long>(rows), static_cast<long>(columns));
    const auto size = static_cast<size_t>(NTL::GF2E::degree() + 7) / 8;
    for (long i = 0; i < m.NumRows(); i++, packed += size * columns)
        m[i] = to_ntl_vector(packed, columns);
    return m;
}
