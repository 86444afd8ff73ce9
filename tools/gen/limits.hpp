// Which fields and towers there can be.
#pragma once

#include <string>

namespace gen {

constexpr long max_degree = 4096;
constexpr long max_tower_degree = 128;

// These throw an Error that names the limit.
long read_degree(const std::string &word);
void check_tower_degree(long degree, long base_bits);

} // namespace gen
