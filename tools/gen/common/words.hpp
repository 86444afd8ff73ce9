// Words and numbers, from a command line or a line of a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gen {

std::string lower_case(std::string text);
std::string trim(const std::string &text);
std::vector<std::string> split_words(const std::string &text);

// With ? for each control character, so that a user's text cannot command a terminal or forge a
// line.
std::string printable(const std::string &text);

// The value of a string of decimal digits, saturating far above any valid one.
std::optional<long> whole_number(const std::string &text);

// A count of bytes, such as 65536, 64K or 2MiB. Otherwise it throws an Error that names `what`.
long read_size(const std::string &word, const std::string &what);

} // namespace gen
