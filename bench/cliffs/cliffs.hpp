// A cliff is a length at which an array call takes much longer than a user would expect.
#pragma once

#include <string>
#include <vector>

namespace bench {

// The length at which one call does worst against its yardstick.
struct Cliff {
    std::string call;
    size_t length;
    double seconds, yardstick_seconds;

    [[nodiscard]] double ratio() const {
        return seconds / yardstick_seconds;
    }
};

// The most that each ratio may be.
constexpr double short_array_target = 1.5;
constexpr double scale_add_target = 1;

struct FieldCliffs {
    std::string field; // such as 8-ccsds
    // Each call, worst first, against the same call on the next multiple of 64 elements.
    std::vector<Cliff> short_arrays;
    Cliff scale_add; // against gf2n_mul and then gf2n_add
};

// Sweeps each field on AUTO whose name holds a match of the filter. Throws if there is none.
std::vector<FieldCliffs> find_cliffs(const std::string &filter, int rounds);

// A row for each field, and one more for each further call that misses its target.
void print_cliffs(const std::vector<FieldCliffs> &fields);

} // namespace bench
