// Fields that a benchmark opens for itself, and the work that is timed on them.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <stdexcept>

#include "harness.hpp"
#include "support/dense_modulus.h"

namespace bench {

// The same for each degree throughout a run, so that both sides of a ratio share it.
inline const char *dense_modulus(unsigned degree) {
    if (const subject *s = find_subject(std::to_string(degree) + "-dense/auto"))
        return gf2n_field_modulus(s->field);
    static std::map<unsigned, modulus_text> drawn;
    if (drawn.count(degree) == 0)
        drawn[degree] = random_modulus(degree);
    return drawn[degree].text;
}

enum class Kind { sparse, dense, normal };

inline std::string name_of(Kind kind) {
    return kind == Kind::sparse ? "sparse" : kind == Kind::dense ? "dense" : "normal";
}

using Field = std::unique_ptr<gf2n_field, void (*)(gf2n_field *)>;

// A sparse modulus is the degree's default.
inline Field open_field(unsigned degree, Kind kind, gf2n_backend backend) {
    gf2n_field *f = nullptr;
    const gf2n_basis basis = kind == Kind::normal ? GF2N_BASIS_NORMAL : GF2N_BASIS_POLYNOMIAL;
    const gf2n_status status = kind == Kind::dense
                                   ? gf2n_field_new_modulus(&f, dense_modulus(degree), backend)
                                   : gf2n_field_new(&f, degree, basis, backend);
    if (status != GF2N_OK)
        throw std::runtime_error(gf2n_strerror(status));
    return {f, gf2n_field_free};
}

// Such as pow/256-dense/montgomery.
inline std::string name_of(const std::string &work, unsigned degree, Kind kind,
                           const std::string &implementation) {
    return work + "/" + std::to_string(degree) + "-" + name_of(kind) + "/" + implementation;
}

// The degrees of Koc and Acar's Table 5.
constexpr unsigned montgomery_degrees[] = {64, 128, 256, 512, 1024, 1536, 2048};

// One element to a 128-bit exponent.
struct Power {
    const reference &ref;
    Bytes a = random_nonzero_elements(ref, 1);
    Bytes exponent = random_data(16);

    // result(packed) writes the result of the work as a packed element.
    void measure(Timer &timer, const std::function<void()> &work,
                 const std::function<void(uint8_t *)> &result) const {
        timer.measure(1, ref.size, work, [&] {
            element actual;
            element expected;
            result(actual);
            reference_pow(&ref, expected, a.data(), exponent.data(), exponent.size());
            return std::equal(actual, actual + ref.size, expected);
        });
    }
};

inline void time_pow(Timer &timer, const gf2n_field *f, const reference &ref) {
    const Power job{ref};
    Bytes r(ref.size);
    job.measure(
        timer,
        [&] { gf2n_pow(f, r.data(), job.a.data(), job.exponent.data(), job.exponent.size()); },
        [&](uint8_t *packed) { std::copy(r.begin(), r.end(), packed); });
}

} // namespace bench
