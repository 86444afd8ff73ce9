#include "search.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

#include "common/progress.hpp"
#include "ring.hpp"

namespace gen {
namespace {

// Some of the numbers below a limit, ascending. Read as bits, choices come in numerical order.
using Choice = std::vector<long>;

Choice first_choice(long size) {
    Choice choice(static_cast<size_t>(size));
    std::iota(choice.begin(), choice.end(), 0);
    return choice;
}

bool next_choice(Choice &choice, long limit) {
    for (size_t i = 0; i < choice.size(); i++) {
        if (++choice[i] < (i + 1 < choice.size() ? choice[i + 1] : limit))
            return true;
        choice[i] = static_cast<long>(i);
    }
    return false;
}

// Steps the coefficients outside GF(2) through all their values, the lowest term's fastest.
bool next_coefficients(Polynomial &f) {
    for (auto term = f.terms.rbegin(); term != f.terms.rend(); ++term) {
        if (term->second == 1)
            continue;
        if (++term->second >> f.base_bits == 0)
            return true;
        term->second = 2;
    }
    return false;
}

// The square of each element of the base field. Squaring is linear.
std::vector<long> base_squares(long base_bits) {
    std::vector<long> squares = {0};
    for (long bit = 0; bit < base_bits; bit++) {
        const long square = in_ring({base_bits, {{0, 1L << bit}}},
                                    [](const auto &c) { return from_ntl(sqr(c)).coefficient(0); });
        for (size_t low = 0; low < size_t{1} << bit; low++)
            squares.push_back(squares[low] ^ square);
    }
    return squares;
}

class Search {
public:
    Search(long length, long base_bits, const Predicate &test, const Predicate &take)
        : length_(length), base_bits_(base_bits), squares_(base_squares(base_bits)), test_(test),
          take_(take) {}

    // Tries the polynomials with this many terms, of which `outside` have coefficients outside
    // GF(2). Like the functions below, it returns false once `take` has had enough.
    bool try_rank(long outside, long terms) {
        if (is_barren(outside, terms))
            return true;
        Choice middle = first_choice(terms - 2);
        do {
            std::vector<long> exponents = {0};
            for (const long chosen : middle)
                exponents.push_back(chosen + 1);
            if (!try_exponents(exponents, outside))
                return false;
        } while (next_choice(middle, length_ - 1));
        return true;
    }

private:
    // Whether theory rules out the whole rank.
    [[nodiscard]] bool is_barren(long outside, long terms) const {
        // With coefficients in GF(2), an even number of terms makes 1 a root, and an irreducible
        // polynomial splits into gcd(length, base_bits) factors over the base field.
        if (outside == 0 && (terms % 2 == 0 || std::gcd(length_, base_bits_) > 1))
            return true;
        // Swan's argument, as below: the discriminant of a trinomial is a square if 8 divides its
        // degree.
        return terms == 3 && length_ % 8 == 0;
    }

    // Whether theory rules out these exponents, whatever the coefficients.
    [[nodiscard]] bool is_barren(const std::vector<long> &exponents) const {
        const auto is_even = [](long exponent) { return exponent % 2 == 0; };
        if (!is_even(length_))
            return false;
        if (std::all_of(exponents.begin(), exponents.end(), is_even))
            return true; // these are all squares
        if (base_bits_ == 1)
            return false;
        // Swan's argument. Lift the polynomial to the 2-adic numbers. If its discriminant is a
        // square there, an even degree means an even number of factors. The base field has even
        // degree, so every integer that is 1 modulo 4 is a square. Modulo 8, the discriminant is
        // such an integer times a square for x^m+ax^k+b unless m = 2k, and for x^m+ax^2+bx+c if m
        // is 8, 12, 16 and so on.
        if (exponents.size() == 2)
            return 2 * exponents.back() != length_;
        return exponents.back() == 2 && length_ % 4 == 0 && length_ > 4;
    }

    // The exponents are those below the leading one.
    bool try_exponents(const std::vector<long> &exponents, long outside) {
        if (is_barren(exponents))
            return true;

        Choice places = first_choice(outside);
        do {
            Polynomial f = {base_bits_, {{length_, 1}}};
            for (const long exponent : exponents)
                f.terms[exponent] = 1;
            for (const long place : places)
                f.terms[exponents.at(static_cast<size_t>(place))] = 2;
            do {
                if (passes(f, outside) && !take_(f))
                    return false;
            } while (next_coefficients(f));
        } while (next_choice(places, static_cast<long>(exponents.size())));
        return true;
    }

    // Of the polynomials that must share a verdict, only the first to come up is tested.
    bool passes(const Polynomial &f, long outside) {
        const Polynomial twin = outside == 0 ? reverse(f) : least_conjugate(f);
        if (twin.terms < f.terms)
            return passed_.count(twin.terms) != 0;
        const Activity activity("trying " + modulus_text(f));
        return test_(f) && passed_.insert(f.terms).second;
    }

    static Polynomial reverse(const Polynomial &f) {
        Polynomial reversed = {f.base_bits, {}};
        for (const auto &[exponent, coefficient] : f.terms)
            reversed.terms[f.degree() - exponent] = coefficient;
        return reversed;
    }

    // Conjugates come of squaring every coefficient, again and again.
    [[nodiscard]] Polynomial least_conjugate(Polynomial f) const {
        Polynomial least = f;
        for (long i = 1; i < base_bits_; i++) {
            for (auto &term : f.terms)
                term.second = squares_.at(static_cast<size_t>(term.second));
            if (f.terms < least.terms)
                least = f;
        }
        return least;
    }

    long length_, base_bits_;
    std::vector<long> squares_;
    const Predicate &test_, &take_;
    std::set<decltype(Polynomial::terms)> passed_;
};

} // namespace

void search_moduli(long degree, long base_bits, const Predicate &test, const Predicate &take,
                   long least_outside) {
    const long length = degree / base_bits;
    const long most_outside = base_bits == 1 ? 0 : length;
    const long most_terms = base_bits == 1 ? std::min(length + 1, 5L) : length + 1;

    const Activity activity("searching");
    Search search(length, base_bits, test, take);
    for (long outside = least_outside; outside <= most_outside; outside++)
        for (long terms = std::max(outside + 1, 2L); terms <= most_terms; terms++)
            if (!search.try_rank(outside, terms))
                return;
}

} // namespace gen
