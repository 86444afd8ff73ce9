// Times on a shared machine drift, so benchmarks that are to be compared run many times in random
// order in one process, and each counts with its best run.
#pragma once

#include <map>
#include <set>
#include <string>

namespace bench {

// In a second of CPU time.
struct Rate {
    double items = 0, bytes = 0;
};

// By name. A benchmark that could not run is left out.
using Rates = std::map<std::string, Rate>;

// `subject` names them all, in the line of progress.
Rates measure_best_runs(const std::string &subject, const std::set<std::string> &names, int rounds);

// Whether some part of the name matches a regular expression.
bool holds_match(const std::string &name, const std::string &pattern);

// The registered names that match the whole of a regular expression.
std::set<std::string> names_matching(const std::string &pattern);

} // namespace bench
