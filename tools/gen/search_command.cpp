// gf2n-gen search. Each modulus is printed as soon as it is found.
#include <iostream>
#include <numeric>

#include "arguments.hpp"
#include "commands.hpp"
#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/progress.hpp"
#include "common/words.hpp"
#include "irreducible.hpp"
#include "primitive.hpp"
#include "search.hpp"
#include "tower_cost.hpp"

namespace gen {
namespace {

long read_count(const std::string &word) {
    constexpr long max_count = 1000;
    const std::optional<long> count = whole_number(word);
    if (!count || *count < 1 || *count > max_count)
        throw Error("count " + word + " is not between 1 and " + std::to_string(max_count));
    return *count;
}

Predicate primitivity_test(long degree) {
    const Factors factors = factor_mersenne(degree, full_effort);
    if (!factors.composites.empty())
        throw Error(why_undecided(degree, factors) +
                    ", so no polynomial can be shown primitive; search without --primitive");
    return [factors](const Polynomial &f) {
        // The constant term is the norm of x, and a generator's norm generates the base field.
        if (f.base_bits > 1 && f.coefficient(0) == 1)
            return false;
        // In a polynomial in x^d, that power lies in a subfield, so x has a small order.
        long d = 0;
        for (const auto &term : f.terms)
            d = std::gcd(d, term.first);
        return d == 1 && is_irreducible(f) && primitivity(f, factors) == Primitive::yes;
    };
}

} // namespace

int search_command(const std::vector<std::string> &words) {
    const Arguments arguments(words, {"--degree", "--over", "--count"}, {"--primitive"});
    if (!arguments.operands().empty())
        throw UsageError("search takes only options, not '" + arguments.operands()[0] + "'");
    const long degree = read_degree(arguments.text("--degree"));
    const long count = arguments.has("--count") ? read_count(arguments.text("--count")) : 1;
    const long base_bits = arguments.has("--over") ? read_base_bits(arguments.text("--over")) : 1;
    if (base_bits > 1)
        check_tower_degree(degree, base_bits, max_degree);
    const bool must_be_primitive = arguments.has("--primitive");
    const Predicate test = must_be_primitive ? primitivity_test(degree) : is_irreducible;
    // A primitive tower's constant term is outside GF(2), and the others are too many to try.
    const long least_outside = must_be_primitive && base_bits > 1 ? 1 : 0;

    long found = 0;
    const auto print = [&](const Polynomial &f) {
        erase_progress();
        std::cout << modulus_text(f) << (base_bits > 1 ? "  # " + cost_text(f) : "") << std::endl;
        return ++found < count && std::cout.good();
    };
    search_moduli(degree, base_bits, test, print, least_outside);
    if (found < count && std::cout.good())
        std::cerr << "gf2n-gen: found " << found << " of " << count << "; there are no more "
                  << (base_bits > 1 ? "moduli" : "trinomials or pentanomials") << " like these\n";
    return found > 0 ? exit_yes : exit_no;
}

} // namespace gen
