// What one field's operations cost on some CPU, and the file that holds such figures.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chain/chain.hpp"

namespace gen {

struct FieldCosts {
    Cost mul = 0;
    Cost sqr = 0;
    // For each block size in bits, one pass while 1, 2, ... tables share the cache.
    std::map<long, std::vector<Cost>> tables;
    // Looking up an inverse in GF(2^8), if the inversion may end in that subfield.
    std::optional<Cost> subfield;
};

// By the field's id, such as "233" or "8_aes".
using CostFile = std::map<std::string, FieldCosts>;

// These throw an Error that names the cause. `what` names the value in that message.
CostFile read_cost_file(const std::string &path);
Cost read_cost(const std::string &word, const std::string &what);
Cost read_mul_cost(const std::string &word, const std::string &what);
// Separated by commas or spaces. Each counts as at least the one before.
std::vector<Cost> read_table_costs(const std::string &text, const std::string &what);

std::string to_text(Cost cost);

// For a field that has not been measured: a rough model of a CPU with a carry-less multiplier.
FieldCosts estimated_costs(long degree);

} // namespace gen
