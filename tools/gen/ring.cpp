#include "ring.hpp"

namespace gen {

using NTL::GF2X;

namespace {

void add_bits(GF2X &f, long position, long bits) {
    for (; bits != 0; bits >>= 1, position++)
        if ((bits & 1) != 0)
            SetCoeff(f, position);
}

GF2X from_bits(long bits) {
    GF2X f;
    add_bits(f, 0, bits);
    return f;
}

long to_bits(const GF2X &f) {
    long bits = 0;
    for (long i = deg(f); i >= 0; i--)
        bits = 2 * bits + rep(coeff(f, i));
    return bits;
}

} // namespace

const NTL::GF2EContext &base_field(long base_bits) {
    static const NTL::GF2EContext gf8(from_bits(base_modulus(8)));
    static const NTL::GF2EContext gf16(from_bits(base_modulus(16)));
    return base_bits == 8 ? gf8 : gf16;
}

GF2X packed(const Polynomial &f) {
    GF2X bits;
    for (const auto &[exponent, coefficient] : f.terms)
        add_bits(bits, f.base_bits * exponent, coefficient);
    return bits;
}

void to_ntl(GF2X &result, const Polynomial &f) {
    result = packed(f);
}

void to_ntl(NTL::GF2EX &result, const Polynomial &f) {
    clear(result);
    for (const auto &[exponent, coefficient] : f.terms)
        SetCoeff(result, exponent, NTL::conv<NTL::GF2E>(from_bits(coefficient)));
}

Polynomial from_ntl(const GF2X &f) {
    Polynomial result;
    for (long i = 0; i <= deg(f); i++)
        if (IsZero(coeff(f, i)) == 0)
            result.terms[i] = 1;
    return result;
}

Polynomial from_ntl(const NTL::GF2EX &f) {
    Polynomial result = {NTL::GF2E::degree(), {}};
    for (long i = 0; i <= deg(f); i++)
        if (IsZero(coeff(f, i)) == 0)
            result.terms[i] = to_bits(rep(coeff(f, i)));
    return result;
}

} // namespace gen
