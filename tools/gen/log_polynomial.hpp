// Polynomials over GF(2^8) and GF(2^16) that multiply coefficients by their logarithms, and reduce
// by a modulus term by term. For the sparse moduli of a search that is far faster than NTL's GF2EX,
// whose names these follow, so that one template serves both this and GF2X.
#pragma once

#include <NTL/tools.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "polynomial.hpp"

namespace gen {

template <long Bits> class LogPolynomial {
    using Element = uint16_t;
    // The terms that are not 0, each as its exponent and the logarithm of its coefficient.
    using LogTerms = std::vector<std::pair<size_t, size_t>>;

public:
    // A monic polynomial.
    struct modulus_type {
        explicit modulus_type(const LogPolynomial &f)
            : degree(f.coefficients_.size() - 1), tail(f.log_terms()) {
            tail.pop_back();
        }
        size_t degree;
        LogTerms tail;
    };

    explicit LogPolynomial(const Polynomial &f)
        : coefficients_(static_cast<size_t>(f.degree() + 1)) {
        for (const auto &[exponent, coefficient] : f.terms)
            coefficients_[static_cast<size_t>(exponent)] = static_cast<Element>(coefficient);
    }

    LogPolynomial(NTL::INIT_MONO_TYPE, long exponent)
        : LogPolynomial(Polynomial{Bits, {{exponent, 1}}}) {}

    [[nodiscard]] Polynomial terms() const {
        Polynomial f = {Bits, {}};
        for (const auto &[exponent, log] : log_terms())
            f.terms[static_cast<long>(exponent)] = tables().antilog[log];
        return f;
    }

    friend long deg(const LogPolynomial &f) {
        return static_cast<long>(f.coefficients_.size()) - 1;
    }

    friend LogPolynomial operator+(LogPolynomial a, const LogPolynomial &b) {
        a.coefficients_.resize(std::max(a.coefficients_.size(), b.coefficients_.size()));
        a.add_multiple(b.log_terms(), 0, 0);
        a.trim();
        return a;
    }

    friend void SqrMod(LogPolynomial &result, const LogPolynomial &a, const modulus_type &modulus) {
        const Tables &t = tables();
        std::vector<Element> square(2 * a.coefficients_.size());
        for (size_t i = 0; i < a.coefficients_.size(); i++)
            if (a.coefficients_[i] != 0)
                square[2 * i] = t.antilog[2 * size_t{t.log[a.coefficients_[i]]}];
        result.coefficients_ = std::move(square);
        result.reduce(modulus);
    }

    friend void MulMod(LogPolynomial &result, const LogPolynomial &a, const LogPolynomial &b,
                       const modulus_type &modulus) {
        const LogTerms a_terms = a.log_terms();
        const LogTerms b_terms = b.log_terms();
        result.coefficients_.assign(a.coefficients_.size() + b.coefficients_.size(), 0);
        for (const auto &[exponent, log] : a_terms)
            result.add_multiple(b_terms, exponent, log);
        result.reduce(modulus);
    }

    // b is monic, and so is the result.
    friend LogPolynomial GCD(LogPolynomial a, LogPolynomial b) {
        while (deg(a) >= 0) {
            a.make_monic();
            b.reduce(modulus_type(a));
            std::swap(a, b);
        }
        return b;
    }

private:
    static constexpr size_t group_order = (size_t{1} << Bits) - 1;

    // x generates both base fields. The antilogarithms go round twice, for sums of logarithms.
    struct Tables {
        Tables() : log(group_order + 1), antilog(2 * group_order) {
            long power = 1;
            for (size_t i = 0; i < group_order; i++) {
                antilog[i] = antilog[i + group_order] = static_cast<Element>(power);
                log[antilog[i]] = static_cast<Element>(i);
                power = power << 1 ^ (power >> (Bits - 1)) * base_modulus(Bits);
            }
        }
        std::vector<Element> log, antilog;
    };

    static const Tables &tables() {
        static const Tables built;
        return built;
    }

    [[nodiscard]] LogTerms log_terms() const {
        const Tables &t = tables();
        LogTerms terms(coefficients_.size());
        size_t count = 0;
        for (size_t i = 0; i < coefficients_.size(); i++)
            if (coefficients_[i] != 0)
                terms[count++] = {i, t.log[coefficients_[i]]};
        terms.resize(count);
        return terms;
    }

    // Adds the terms times x^shift, and times the element with this logarithm.
    void add_multiple(const LogTerms &terms, size_t shift, size_t factor_log) {
        const Element *products = &tables().antilog[factor_log];
        for (const auto &[exponent, log] : terms)
            coefficients_[shift + exponent] ^= products[log];
    }

    void reduce(const modulus_type &modulus) {
        const Tables &t = tables();
        for (; coefficients_.size() > modulus.degree; coefficients_.pop_back())
            if (coefficients_.back() != 0)
                add_multiple(modulus.tail, coefficients_.size() - 1 - modulus.degree,
                             t.log[coefficients_.back()]);
        trim();
    }

    void make_monic() {
        const Tables &t = tables();
        const size_t inverse_log = group_order - t.log[coefficients_.back()];
        for (Element &coefficient : coefficients_)
            if (coefficient != 0)
                coefficient = t.antilog[t.log[coefficient] + inverse_log];
    }

    void trim() {
        while (!coefficients_.empty() && coefficients_.back() == 0)
            coefficients_.pop_back();
    }

    std::vector<Element> coefficients_; // lowest first; the last is not 0
};

} // namespace gen
