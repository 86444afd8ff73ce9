#pragma once

#include <string>

namespace bench {

// Writes the cost file that gf2n-gen chain reads, and prints how well its figures predict the
// library's inversions. Throws if the file cannot be written.
void measure_costs(const std::string &path);

} // namespace bench
