// The heuristic of the A* search: a lower bound on what a partial chain still costs.
#pragma once

#include <unordered_map>

#include "chain/chain.hpp"

namespace gen {

// All that the bound needs to know of a partial chain.
struct Summary {
    long steps = 0;
    long largest = 1; // of its elements
    long tables = 0;
    long passes = 0;        // through any of them
    long longest_table = 0; // its run, or 0 if there is none
};

// It never overestimates, and no step lowers it by more than the step costs.
class Bound {
public:
    explicit Bound(const Model &model);
    Cost remaining(const Summary &chain);

private:
    Model model_;
    long fewest_steps_;
    std::unordered_map<uint64_t, Cost> known_;
};

} // namespace gen
