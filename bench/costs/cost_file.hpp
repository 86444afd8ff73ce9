#pragma once

#include <string>

namespace bench {

// Writes the cost file that gf2n-gen chain reads, and prints how well its figures predict the
// library's inversions. Throws if the file cannot be written.
void write_cost_file(const std::string &path);

} // namespace bench
