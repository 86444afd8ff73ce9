// The list of built-in fields, read and checked.
#pragma once

#include <NTL/GF2X.h>

#include <string>
#include <vector>

namespace gen {

struct Field {
    long degree = 0;
    NTL::GF2X modulus;
    std::string name; // empty for most
    bool is_default = false;

    // What follows "gf2n" in its functions' names: "64", or "8_aes".
    [[nodiscard]] std::string id() const {
        return std::to_string(degree) + (name.empty() ? "" : "_" + name);
    }

    [[nodiscard]] bool is_passed_by_value() const {
        return degree <= 128;
    }

    [[nodiscard]] long words() const {
        return (degree + 63) / 64;
    }
};

// Sorted by degree and name. Throws an Error that gives the file, the line and the cause.
std::vector<Field> read_manifest(const std::string &path);

} // namespace gen
