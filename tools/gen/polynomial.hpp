// Polynomials over GF(2), GF(2^8) and GF(2^16), and their text.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace gen {

struct Polynomial {
    long base_bits = 1; // the coefficients lie in GF(2^base_bits)
    // From exponent to coefficient, which is never 0. With the highest first, two of these compare
    // as the integers that they pack into.
    std::map<long, long, std::greater<>> terms;

    // -1 for the zero polynomial.
    [[nodiscard]] long degree() const {
        return terms.empty() ? -1 : terms.begin()->first;
    }

    [[nodiscard]] long coefficient(long exponent) const {
        return terms.count(exponent) != 0 ? terms.at(exponent) : 0;
    }

    // The n of the GF(2^n) that it defines, if it is irreducible.
    [[nodiscard]] long field_degree() const {
        return base_bits * degree();
    }

    bool operator==(const Polynomial &other) const {
        return base_bits == other.base_bits && terms == other.terms;
    }
};

// The polynomial over GF(2) that defines GF(2^8) or GF(2^16), with x^i as bit i.
long base_modulus(long base_bits);

// These throw an Error that names the fault. A modulus is a monic polynomial in any form that the
// library reads. Its base field is GF(2), unless "over 8" or "over 16" follows it or is given.
long read_base_bits(const std::string &word);
Polynomial read_modulus(const std::string &text, long given_base_bits = 1);

// As in x^4+x^2+2x+1, and as in x^4+x^2+2x+1 over 16.
std::string to_text(const Polynomial &f);
std::string modulus_text(const Polynomial &f);

} // namespace gen
