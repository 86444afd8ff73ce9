// The operands and the check that every benchmark of a power shares, ours and NTL's.
#pragma once

#include <algorithm>

#include "harness.hpp"

namespace bench {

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
