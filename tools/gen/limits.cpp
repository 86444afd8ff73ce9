#include "limits.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "error.hpp"
#include "text_file.hpp"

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

long read_size(const std::string &word, const std::string &what) {
    static const std::map<std::string, int> shifts = {
        {"", 0}, {"b", 0}, {"k", 10}, {"kib", 10}, {"m", 20}, {"mib", 20}, {"g", 30}, {"gib", 30}};
    const size_t end = std::min(word.find_first_not_of("0123456789"), word.size());
    const std::optional<long> count = whole_number(word.substr(0, end));
    const auto unit = shifts.find(lower_case(trim(word.substr(end))));
    if (!count || unit == shifts.end())
        throw Error(what + " takes a count of bytes such as 65536, 64K or 2M, not '" + word + "'");
    constexpr long largest = std::numeric_limits<long>::max();
    return *count > largest >> unit->second ? largest : *count << unit->second;
}

void check_tower_degree(long degree, long base_bits) {
    if (degree % base_bits != 0 || degree < 2 * base_bits || degree > max_tower_degree)
        throw Error("the degree of a tower over " + field_name(base_bits) + " is a multiple of " +
                    std::to_string(base_bits) + " from " + std::to_string(2 * base_bits) + " to " +
                    std::to_string(max_tower_degree) + ", not " + std::to_string(degree));
}

} // namespace gen
