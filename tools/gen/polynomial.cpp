#include "polynomial.hpp"

#include <algorithm>
#include <sstream>

#include "common/error.hpp"
#include "common/words.hpp"
#include "text/polynomial_text.h"

namespace gen {
namespace {

// How to write each thing that bare digits may mean.
std::string readings(const std::string &digits) {
    const std::optional<long> value = whole_number(digits);
    std::ostringstream text;
    text << "; write 0x" << digits << (value ? " for hexadecimal" : "");
    if (value && digits.find_first_not_of("01") == std::string::npos)
        text << ", 0b" << digits << " for binary";
    else if (value && digits[0] == '0' && digits.find_first_of("89") == std::string::npos)
        text << ", 0o" << digits.substr(1) << " for octal";
    if (value)
        text << ", 0x" << std::hex << *value << std::dec << " for decimal";
    if (value && *value >= 2 && *value <= GF2N_TEXT_MAX_EXPONENT)
        text << ", or run gf2n-gen search --degree " << *value;
    return text.str();
}

bool reads_as_tower(const std::string &text) {
    gf2n_polynomial_text parsed;
    return gf2n_read_polynomial(&parsed, text.c_str(), 16) == GF2N_OK &&
           *std::max_element(std::begin(parsed.coefficients), std::end(parsed.coefficients)) > 1;
}

std::string advice(const std::string &text, long base_bits) {
    constexpr size_t longest_exact_number = 17;
    if (base_bits > 1 || text.empty())
        return "";
    if (text.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos)
        return text.size() <= longest_exact_number && lower_case(text).rfind("0b", 0) != 0
                   ? readings(text)
                   : "";
    return reads_as_tower(text) ? "; for a tower, add 'over 8' or 'over 16'" : "";
}

// The start of the text, in whole characters.
std::string excerpt(const std::string &text) {
    size_t size = std::min<size_t>(text.size(), 24);
    while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80)
        size--;
    return text.substr(0, size);
}

// Where "over 8" or the like begins. Any other "over", as in "over GF(2)", is the reader's.
size_t find_base(const std::string &text, const std::string &keyword) {
    const size_t over = text.rfind(keyword);
    if (over == std::string::npos)
        return over;
    const std::string rest = trim(text.substr(over + keyword.size()));
    return rest.empty() || whole_number(rest.substr(0, 1)) ? over : std::string::npos;
}

Polynomial read_polynomial(const std::string &text, long base_bits) {
    gf2n_polynomial_text parsed;
    if (gf2n_read_polynomial(&parsed, text.c_str(), static_cast<unsigned>(base_bits)) != GF2N_OK) {
        const std::string rest = text.substr(parsed.position);
        throw Error(std::string("cannot read the polynomial at ") +
                    (rest.empty() ? "its end" : "'" + excerpt(rest) + "'") + ": " + parsed.fault +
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
    const size_t over = find_base(text, keyword);
    long base_bits = given_base_bits;
    if (over != std::string::npos) {
        const std::string rest = text.substr(over + keyword.size());
        base_bits = read_base_bits(trim(rest.substr(0, rest.find_last_not_of(" .,;:") + 1)));
    }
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
