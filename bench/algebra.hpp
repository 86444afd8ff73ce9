// The operands and the checks that benchmarks of polynomials and matrices share, ours and NTL's.
#pragma once

#include "harness.hpp"

namespace bench {

enum class Algebra { multiply, divide, interpolate, roots, invert };

struct AlgebraWork {
    Algebra kind;
    const char *name;
    size_t size; // coefficients, points, roots or rows
    double target;
};

const std::vector<AlgebraWork> &algebra_works();

struct AlgebraJob {
    AlgebraJob(const subject &field, const AlgebraWork &work);

    // result() gives the product, the quotient and then the remainder, the coefficients, the roots
    // or the inverse.
    void measure(Timer &timer, const std::function<void()> &work,
                 const std::function<Bytes()> &result) const;
    [[nodiscard]] size_t result_count() const;

    const subject &s;
    Algebra kind;
    size_t size;
    // Factors; a dividend of twice the size and its divisor; points and values; a monic polynomial
    // and its roots; or a matrix and a vector to try its inverse on.
    Bytes a, b;
};

// Adds each of those works, in GF(2^64) and GF(2^128).
void add_algebra_benchmarks(const std::string &implementation,
                            const std::function<void(Timer &, const AlgebraJob &)> &body);

} // namespace bench
