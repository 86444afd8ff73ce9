// gf2n-gen check.
#include <iostream>

#include "arguments.hpp"
#include "commands.hpp"
#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/progress.hpp"
#include "common/text_file.hpp"
#include "common/words.hpp"
#include "irreducible.hpp"
#include "primitive.hpp"
#include "tower_cost.hpp"

namespace gen {
namespace {

// A line from search may be pasted with its comment, or unquoted, which splits off its "over".
std::string pasted_text(const std::vector<std::string> &operands) {
    std::string joined;
    for (const std::string &operand : operands)
        joined += operand + " ";
    // A long polynomial may be wrapped at a sign, but two lines are otherwise two polynomials.
    const auto is_sign = [](char c) { return std::string("+-=:,").find(c) != std::string::npos; };
    std::string text;
    bool is_one = operands.size() <= 1 || lower_case(operands[1]) == "over";
    for (const Line &line : split_lines(joined, "")) {
        is_one &= text.empty() || is_sign(text.back()) || is_sign(line.text.front());
        text += (text.empty() ? "" : " ") + line.text;
    }
    if (text.empty() || !is_one)
        throw UsageError("expected one polynomial, in quotes if it has spaces");
    return text;
}

// Tables of trinomials and pentanomials often list only the exponents above 0.
void suggest_constant_term(Polynomial f) {
    if (f.base_bits == 1 && f.terms.emplace(0, 1).second && is_irreducible(f))
        std::cout << "If its constant term is missing: " << to_text(f) << " is irreducible\n";
}

bool has_constant(const std::string &text) {
    const auto has = [&](const char *prefix) { return text.find(prefix) != std::string::npos; };
    return has("0x") || has("0o") || has("0b");
}

// Source code often gives a modulus without its leading term, as that does not fit the word. What
// is left has an even number of terms, and so is divisible by x + 1.
void suggest_leading_terms(const Polynomial &tail) {
    if (tail.terms.size() % 2 != 0 || tail.coefficient(0) == 0)
        return;
    for (const long width :
         {8, 16, 32, 48, 64, 80, 96, 112, 127, 128, 163, 193, 233, 239, 256, 283, 409, 512, 571}) {
        Polynomial whole = tail;
        whole.terms[width] = 1;
        if (width > tail.degree() && is_irreducible(whole))
            std::cout << "If its leading term x^" << width << " is missing: " << to_text(whole)
                      << " is irreducible\n";
    }
}

int report_irreducible(const Polynomial &f, bool must_be_primitive) {
    const long n = f.field_degree();
    std::cout << modulus_text(f) << " is irreducible: it defines " << field_name(n) << std::endl;
    if (f.base_bits > 1)
        std::cout << "A product takes " << cost_text(f) << std::endl;

    Factors factors = factor_mersenne(n, brief_effort);
    const auto decide = [&] {
        const Activity activity("finding the order of x");
        return primitivity(f, factors);
    };
    Primitive verdict = decide();
    if (verdict == Primitive::undecided && must_be_primitive) {
        factors = factor_mersenne(n, full_effort);
        verdict = decide();
        if (verdict == Primitive::undecided)
            throw Error("cannot tell whether it is primitive: " + why_undecided(n, factors));
    }

    if (verdict == Primitive::undecided)
        std::cout << "Whether x generates its group is undecided; --primitive tries harder\n";
    else
        std::cout << (verdict == Primitive::yes ? "It is primitive\n" : "It is not primitive\n");
    return must_be_primitive && verdict == Primitive::no ? exit_no : exit_yes;
}

} // namespace

int check_command(const std::vector<std::string> &words) {
    const Arguments arguments(words, {"--over"}, {"--primitive"});
    const std::string text = pasted_text(arguments.operands());
    const Polynomial f =
        read_modulus(text, arguments.has("--over") ? read_base_bits(arguments.text("--over")) : 1);
    if (f.degree() < 2 || f.field_degree() > max_degree)
        throw Error("the degree of " + modulus_text(f) + " is not between 2 and " +
                    std::to_string(max_degree / f.base_bits));

    const std::optional<Polynomial> factor = [&] {
        const Activity activity("looking for a factor");
        return least_factor(f);
    }();
    if (!factor)
        return report_irreducible(f, arguments.has("--primitive"));

    std::cout << modulus_text(f) << " is reducible: it has the factor " << to_text(*factor) << "\n";
    suggest_constant_term(f);
    if (f.base_bits == 1 && has_constant(text))
        suggest_leading_terms(f);
    return exit_no;
}

} // namespace gen
