// Both functions throw, naming the file and the cause.
#pragma once

#include <string>

namespace bench {

// A failure leaves the old file whole.
void replace_file(const std::string &path, const std::string &content);

// Finds out, before minutes of measuring, whether replace_file could work.
void check_replaceable(const std::string &path);

} // namespace bench
