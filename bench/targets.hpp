// The speeds that the library is held to, each as a ratio to something measured beside it.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace bench {

struct Target {
    std::string ours; // these two name benchmarks
    std::string against;
    double ratio; // the least acceptable ratio of their bytes a second
};

std::vector<Target> &targets();

// One target for each degree, which takes the place of N in the names.
void add_targets(const std::string &ours, const std::string &against,
                 const std::map<unsigned, double> &ratios);

// Measures the targets whose `ours` matches the filter, and prints each ratio next to its target.
void report_targets(const std::string &filter);

} // namespace bench
