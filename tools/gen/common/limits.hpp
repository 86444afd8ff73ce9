// Which fields and towers there can be.
#pragma once

#include <string>

namespace gen {

constexpr long max_degree = 4096;
constexpr long max_built_in_tower_degree = 128;
constexpr long max_table_memory = 256 << 20;

// As in GF(2) and GF(2^8).
std::string field_name(long degree);

// A degree and perhaps a name, as in 233 and 8_aes.
struct FieldId {
    long degree;
    std::string text;
};

// These throw an Error that names the limit.
long read_degree(const std::string &word);
FieldId read_field_id(const std::string &word);
void check_tower_degree(long degree, long base_bits, long highest);

} // namespace gen
