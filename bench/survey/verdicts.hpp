// Each ratio that the library is held to, measured and set beside its target.
#pragma once

#include <vector>

#include "survey/best_runs.hpp"
#include "targets.hpp"

namespace bench {

struct Verdict {
    std::string ours, against;
    std::string peer;              // what `against` runs, with its version; empty if it is ours
    double our_speed, their_speed; // bytes a second; 0 if it could not be measured
    double target;

    [[nodiscard]] bool is_measured() const {
        return our_speed > 0 && their_speed > 0;
    }
    [[nodiscard]] double ratio() const {
        return our_speed / their_speed;
    }
};

// Those whose `ours` holds a match of the filter. Throws if there is none.
std::vector<Target> targets_matching(const std::string &filter);

// Both sides of each target that has both.
std::set<std::string> names_of(const std::vector<Target> &targets);

std::vector<Verdict> judge(const std::vector<Target> &targets, const Rates &rates);
void print_verdicts(const std::vector<Verdict> &verdicts);

} // namespace bench
