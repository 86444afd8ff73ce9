// AUTO beside PORTABLE, with ever fewer of this CPU's features.
#pragma once

#include <vector>

#include "survey/best_runs.hpp"

namespace bench {

struct Tier {
    std::string features;
    Rates rates;
    bool had_wrong_result = false;
};

// The library reads GF2N_DISABLE once, so each tier gets a process of its own. This one must not
// have used the library, or added any benchmark, before the call.
std::vector<Tier> measure_tiers(int rounds);

} // namespace bench
