// Reads the small text files that people type, whichever editor and system saved them.
#pragma once

#include <string>
#include <vector>

namespace gen {

struct Line {
    std::string place; // "FILE:NUMBER", for messages
    std::string text;  // lower case and trimmed, with spaces for all white space, and no # comment
};

// The lines that have a word, of the content of a file or of the file itself.
std::vector<Line> split_lines(std::string content, const std::string &path);
std::vector<Line> read_lines(const std::string &path);

} // namespace gen
