#include "polynomial.hpp"

#include "base/polynomial_text.h"
#include "common/error.hpp"
#include "common/words.hpp"

namespace gen {
namespace {

// Advice for text that was meant for the other kind of base field.
std::string advice(const std::string &text, long base_bits) {
    gf2n_polynomial_text parsed;
    if (base_bits == 1 && gf2n_read_polynomial(&parsed, text.c_str(), 16) == GF2N_OK)
        return "; for a tower, add 'over 8' or 'over 16'";
    if (base_bits > 1 && text.find("0x") != std::string::npos)
        return "; a tower's coefficients are decimal, as in x^4+x^2+6x+1";
    return "";
}

Polynomial read_polynomial(const std::string &text, long base_bits) {
    gf2n_polynomial_text parsed;
    if (gf2n_read_polynomial(&parsed, text.c_str(), static_cast<unsigned>(base_bits)) != GF2N_OK) {
        const std::string rest = text.substr(parsed.position, 24);
        throw Error(std::string("cannot read the polynomial at ") +
                    (rest.empty() ? "its end" : "'" + rest + "'") + ": " + parsed.fault +
                    advice(text, base_bits));
    }
    Polynomial f = {base_bits, {}};
    for (int i = 0; i <= parsed.degree; i++)
        if (parsed.coefficients[i] != 0)
            f.terms[i] = parsed.coefficients[i];
    return f;
}

} // namespace

long base_modulus(long base_bits) {
    return base_bits == 8 ? 0x11D : 0x1100B;
}

long read_base_bits(const std::string &word) {
    if (word != "8" && word != "16")
        throw Error("a tower is over 8 or over 16, not over '" + word + "'");
    return word == "8" ? 8 : 16;
}

Polynomial read_modulus(const std::string &text, long given_base_bits) {
    const std::string keyword = "over";
    const size_t over = text.find(keyword);
    long base_bits = given_base_bits;
    if (over != std::string::npos)
        base_bits = read_base_bits(trim(text.substr(over + keyword.size())));
    if (given_base_bits != 1 && base_bits != given_base_bits)
        throw Error("the polynomial cannot be both over 8 and over 16");

    Polynomial f = read_polynomial(trim(text.substr(0, over)), base_bits);
    if (f.coefficient(f.degree()) > 1)
        throw Error("the leading coefficient of " + to_text(f) + " must be 1");
    return f;
}

std::string to_text(const Polynomial &f) {
    std::string text;
    for (const auto &[exponent, coefficient] : f.terms) {
        text += text.empty() ? "" : "+";
        text += coefficient != 1 || exponent == 0 ? std::to_string(coefficient) : "";
        text += exponent == 0 ? "" : exponent == 1 ? "x" : "x^" + std::to_string(exponent);
    }
    return text.empty() ? "0" : text;
}

std::string modulus_text(const Polynomial &f) {
    return to_text(f) + (f.base_bits == 1 ? "" : " over " + std::to_string(f.base_bits));
}

} // namespace gen
