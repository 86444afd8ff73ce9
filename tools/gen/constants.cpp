#include "constants.hpp"

#include <NTL/mat_GF2.h>

#include <algorithm>

#include "ring.hpp"

namespace gen {

using NTL::GF2X;
using NTL::mat_GF2;

namespace {

GF2X monomial(long exponent) {
    return {NTL::INIT_MONO, exponent};
}

// Row i is the square of the element that has only bit i set.
template <class Poly> mat_GF2 squaring_matrix(const Poly &modulus, long base_bits) {
    const long n = deg(modulus) * base_bits;
    mat_GF2 map(NTL::INIT_SIZE, n, n);
    for (long i = 0; i < n; i++) {
        Poly element;
        to_ntl(element, {base_bits, {{i / base_bits, 1L << i % base_bits}}});
        VectorCopy(map[i], packed(from_ntl(SqrMod(element, modulus))), n);
    }
    return map;
}

std::vector<GF2X> inverse_images(const mat_GF2 &map) {
    const mat_GF2 inverse = inv(map);
    std::vector<GF2X> images;
    for (long i = 0; i < inverse.NumRows(); i++)
        images.push_back(NTL::conv<GF2X>(inverse[i]));
    return images;
}

} // namespace

LinearMaps derive_linear_maps(const Polynomial &modulus) {
    const long n = modulus.field_degree();
    const mat_GF2 squaring =
        in_ring(modulus, [&](const auto &f) { return squaring_matrix(f, modulus.base_bits); });
    LinearMaps maps;
    maps.square_roots = inverse_images(squaring);

    // z -> z^2 + z has the kernel {0, 1}, and reaches exactly the elements of trace 0. So the trace
    // is the one linear form that vanishes on its image.
    mat_GF2 quadratic = squaring + NTL::ident_mat_GF2(n);
    mat_GF2 forms;
    kernel(forms, transpose(quadratic));
    maps.trace_mask = NTL::conv<GF2X>(forms[0]);

    // Sending 1 to an element of trace 1 makes the map invertible, with the inverse that we want.
    VectorCopy(quadratic[0], monomial(deg(maps.trace_mask)), n);
    maps.quadratic_roots = inverse_images(quadratic);
    return maps;
}

std::optional<ByteSubfield> byte_subfield(const Polynomial &modulus) {
    const long n = modulus.degree();
    if (n % 8 != 0)
        return std::nullopt;

    // A norm lies in the subfield, and generates it if it has 255 distinct powers.
    const NTL::GF2XModulus f(packed(modulus));
    std::vector<GF2X> powers;
    for (long seed = 2; powers.size() != 255; seed++) {
        const GF2X norm = PowerMod(packed({8, {{0, seed % 256}, {1, seed / 256}}}) % f,
                                   (NTL::power2_ZZ(n) - 1) / 255, f);
        for (powers = {norm}; deg(powers.back()) > 0;)
            powers.push_back(MulMod(powers.back(), norm, f));
    }
    // The index is linear, so it tells elements apart if it is zero for none of these.
    for (long window = 1; window + 8 <= std::min(n, 64L); window++)
        if (std::all_of(powers.begin(), powers.end(),
                        [&](const GF2X &a) { return deg(trunc(a + (a >> window), 8)) >= 0; }))
            return ByteSubfield{powers[0], window};
    return std::nullopt;
}

GF2X modulus_tail(const Polynomial &modulus) {
    return packed(modulus) + monomial(modulus.degree());
}

GF2X reciprocal_tail(const Polynomial &modulus) {
    return monomial(2 * modulus.degree()) / packed(modulus) + monomial(modulus.degree());
}

} // namespace gen
