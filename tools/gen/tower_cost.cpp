#include "tower_cost.hpp"

#include <algorithm>

namespace gen {

std::string cost_text(const Polynomial &modulus) {
    const long m = modulus.degree();
    const long outside = std::count_if(modulus.terms.begin(), modulus.terms.end(),
                                       [](const auto &term) { return term.second > 1; });

    // The schoolbook product, then m - 1 high coefficients times each constant outside GF(2).
    const long multiplications = m * m + (m - 1) * outside;
    // Each product reads one antilog. Logs are taken once: of the operands' coefficients, and, if
    // reduction multiplies, of the high coefficients and of the constants.
    const long logs = 2 * m + (outside > 0 ? m - 1 + outside : 0);
    return std::to_string(multiplications) + " multiplications, " +
           std::to_string(multiplications + logs) + " look-ups";
}

} // namespace gen
