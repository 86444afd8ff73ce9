// The lengths at which GHASH and POLYVAL are timed, by what follows the hash's name in a
// benchmark's.
#pragma once

#include <array>
#include <cstddef>

namespace bench {

struct HashLength {
    const char *suffix;
    size_t size;
    double target; // against OpenSSL
};

inline constexpr std::array<HashLength, 2> hash_lengths = {
    {{"-256", 256, 1.0}, {"-16k", 16384, 1.2}}};

} // namespace bench
