#include "released.hpp"

#include "common/error.hpp"
#include "irreducible.hpp"
#include "search.hpp"

namespace gen {
namespace {

const char *const released[] = {
    // Other libraries and standards fix these, which are not what the search finds first.
    "x^8+x^4+x^3+x^2+1",
    "x^16+x^12+x^3+x+1",
    "x^32+x^22+x^2+x+1",
    "x^127+x^63+1",
    "x^239+x^158+1",

    // Table II of Luo, Bowers, Oprea and Xu.
    "x^4+x^2+6x+1 over 8",
    "x^6+x^2+x+32 over 8",
    "x^8+x^3+x+9 over 8",
    "x^10+x^3+x+32 over 8",
    "x^12+x^3+x+2 over 8",
    "x^14+x^3+x+33 over 8",
    "x^16+x^3+x+6 over 8",
    "x^2+x+8192 over 16",
    "x^3+x+1 over 16",
    "x^4+x^2+2x+1 over 16",
    "x^5+x^2+1 over 16",
    "x^6+x^3+8192 over 16",
    "x^7+x+1 over 16",
    "x^8+x^3+x+8 over 16",
};

} // namespace

std::optional<Polynomial> released_modulus(long degree, long base_bits) {
    for (const char *text : released)
        if (Polynomial f = read_modulus(text);
            f.field_degree() == degree && f.base_bits == base_bits)
            return f;
    return std::nullopt;
}

Polynomial default_modulus(long degree) {
    std::optional<Polynomial> modulus = released_modulus(degree, 1);
    if (!modulus)
        search_moduli(degree, 1, is_irreducible, [&](const Polynomial &best) {
            modulus = best;
            return false;
        });
    if (!modulus)
        throw Error("degree " + std::to_string(degree) + " has no irreducible pentanomial");
    return *modulus;
}

} // namespace gen
