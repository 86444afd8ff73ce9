// Which fields and towers there can be.
#pragma once

#include <string>

namespace gen {

constexpr long max_degree = 4096;
constexpr long max_tower_degree = 128;
constexpr long max_table_memory = 256 << 20;

// As in GF(2) and GF(2^8).
std::string field_name(long degree);

// These throw an Error that names the limit.
long read_degree(const std::string &word);
// A count of bytes, such as 65536, 64K or 2MiB. `what` names it in a message.
long read_size(const std::string &word, const std::string &what);
void check_tower_degree(long degree, long base_bits);

} // namespace gen
