// The two modes that compare benchmarks with one another. A round runs each of them three times.
#pragma once

#include <string>

namespace bench {

// Prints each target whose benchmark matches the filter next to its measured ratio.
void report_targets(const std::string &filter, int rounds);

// Prints every target, and writes them as JSON with all that the report plots. As for
// measure_tiers, the library must not have been used yet. Returns whether the tiers' results were
// right.
bool write_survey(const std::string &path, int rounds);

} // namespace bench
