// The list of built-in fields and towers, read and checked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "polynomial.hpp"

namespace gen {

struct Field {
    long degree = 0;
    Polynomial modulus;
    std::string name;           // empty for most
    std::optional<long> memory; // the most bytes for its inversion tables
    bool is_default = false;

    [[nodiscard]] bool is_tower() const {
        return modulus.base_bits > 1;
    }

    // What follows "gf2n" in its functions' names: "64", "8_aes" or "64_over16".
    [[nodiscard]] std::string id() const {
        const std::string suffix = is_tower() ? "over" + std::to_string(modulus.base_bits) : name;
        return std::to_string(degree) + (suffix.empty() ? "" : "_" + suffix);
    }

    [[nodiscard]] bool is_passed_by_value() const {
        return degree <= 128;
    }

    [[nodiscard]] long words() const {
        return (degree + 63) / 64;
    }
};

struct Manifest {
    std::vector<Field> fields; // sorted by degree and name
    std::vector<Field> towers; // sorted by degree and base field
};

// Throws an Error that gives the file, the line and the cause.
Manifest read_manifest(const std::string &path);

} // namespace gen
