#include "limits.hpp"

#include "error.hpp"
#include "polynomial.hpp"
#include "text_file.hpp"

namespace gen {

long read_degree(const std::string &word) {
    const std::optional<long> degree = whole_number(word);
    if (!degree || *degree < 2 || *degree > max_degree)
        throw Error("degree " + word + " is not between 2 and " + std::to_string(max_degree));
    return *degree;
}

void check_tower_degree(long degree, long base_bits) {
    if (degree % base_bits != 0 || degree < 2 * base_bits || degree > max_tower_degree)
        throw Error("the degree of a tower over " + field_name(base_bits) + " is a multiple of " +
                    std::to_string(base_bits) + " from " + std::to_string(2 * base_bits) + " to " +
                    std::to_string(max_tower_degree) + ", not " + std::to_string(degree));
}

} // namespace gen
