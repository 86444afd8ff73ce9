// Reads the small text files that people type, whichever editor and system saved them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gen {

struct Line {
    std::string place; // "FILE:NUMBER", for messages
    std::string text;  // lower case and trimmed, with spaces for tabs, and without its # comment
};

// The lines that are not empty, of the content of a file or of the file itself.
std::vector<Line> split_lines(std::string content, const std::string &path);
std::vector<Line> read_lines(const std::string &path);

std::string lower_case(std::string text);
std::string trim(const std::string &text);
std::vector<std::string> split_words(const std::string &text);

// The value of a string of decimal digits, saturating far above any valid one.
std::optional<long> whole_number(const std::string &text);

} // namespace gen
