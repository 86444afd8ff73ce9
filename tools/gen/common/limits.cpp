#include "common/limits.hpp"

#include <algorithm>

#include "common/error.hpp"
#include "common/words.hpp"

namespace gen {

std::string field_name(long degree) {
    return degree == 1 ? "GF(2)" : "GF(2^" + std::to_string(degree) + ")";
}

long read_degree(const std::string &word) {
    const std::optional<long> degree = whole_number(word);
    if (!degree || *degree < 2 || *degree > max_degree)
        throw Error("degree " + word + " is not between 2 and " + std::to_string(max_degree));
    return *degree;
}

FieldId read_field_id(const std::string &word) {
    const size_t end = std::min(word.find('_'), word.size());
    const long degree = read_degree(word.substr(0, end));
    return {degree, std::to_string(degree) + word.substr(end)};
}

void check_tower_degree(long degree, long base_bits, long highest) {
    if (degree % base_bits != 0 || degree < 2 * base_bits || degree > highest)
        throw Error("the degree of a tower over " + field_name(base_bits) + " is a multiple of " +
                    std::to_string(base_bits) + " from " + std::to_string(2 * base_bits) + " to " +
                    std::to_string(highest) + ", not " + std::to_string(degree));
}

} // namespace gen
