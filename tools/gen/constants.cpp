#include "constants.hpp"

#include <NTL/mat_GF2.h>

namespace gen {

using NTL::GF2X;

namespace {

GF2X monomial(long exponent) {
    return {NTL::INIT_MONO, exponent};
}

// z -> z^2 + z has the kernel {0, 1}, and reaches exactly the elements of trace 0. Sending 1 to an
// element of trace 1 instead makes it invertible, and the inverse is the map that we want.
std::vector<GF2X> quadratic_roots(const GF2X &f, const GF2X &trace_mask) {
    const long n = deg(f);
    NTL::mat_GF2 map(NTL::INIT_SIZE, n, n);
    VectorCopy(map[0], monomial(deg(trace_mask)), n);
    for (long i = 1; i < n; i++)
        VectorCopy(map[i], (monomial(2 * i) + monomial(i)) % f, n);

    const NTL::mat_GF2 inverse = inv(map);
    std::vector<GF2X> columns;
    for (long i = 0; i < n; i++)
        columns.push_back(NTL::conv<GF2X>(inverse[i]));
    return columns;
}

} // namespace

Constants derive_constants(const GF2X &modulus) {
    const long n = deg(modulus);
    const NTL::GF2XModulus prepared(modulus);

    Constants c;
    c.modulus_tail = modulus + monomial(n);
    c.reciprocal_tail = monomial(2 * n) / modulus + monomial(n);
    c.sqrt_x = PowerXMod(NTL::power2_ZZ(n - 1), prepared);
    c.trace_mask = NTL::conv<GF2X>(TraceVec(modulus));
    c.quadratic_roots = quadratic_roots(modulus, c.trace_mask);
    return c;
}

} // namespace gen
