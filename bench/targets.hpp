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
    // Where `against` is the clock: the cycles that `bytes` bytes take in the published figure.
    double cycles = 1;
    double bytes = 1;
};

std::vector<Target> &targets();

// One target for each degree, which takes the place of N in the names.
void add_targets(const std::string &ours, const std::string &against,
                 const std::map<unsigned, double> &ratios);

// Against a published count of cycles for this many bytes.
void add_cycle_target(const std::string &ours, double cycles, size_t bytes, double ratio = 1);

} // namespace bench
