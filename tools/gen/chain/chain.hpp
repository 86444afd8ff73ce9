// Addition chains for Itoh-Tsujii inversion, and Maitin-Shepard's model of what they cost.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

namespace gen {

// In thousandths of a cycle. Whole numbers make every machine choose the same chain.
using Cost = int64_t;
constexpr Cost one_cycle = 1000;
constexpr Cost unbounded = std::numeric_limits<Cost>::max();

// With P[e] = x^(2^e - 1), a step makes P[sum] = P[sum - run]^(2^run) * P[run].
struct Step {
    long sum = 0;
    long run = 0;
};

struct Chain {
    std::vector<Step> steps;  // from P[1], with ascending sums
    std::vector<long> tables; // the runs that take one pass through a table, ascending

    [[nodiscard]] bool has_table(long run) const;
};

struct Model {
    long goal = 1; // the last sum
    Cost mul = 0;
    Cost sqr = 0;
    // One pass while 1, 2, ... tables share the cache. It never falls, and the last entry repeats.
    std::vector<Cost> table;
    long max_tables = 0;
    // Every chain is followed by a run of 1. Where that is a single squaring, it is left out.
    bool counts_last_run = false;

    [[nodiscard]] Cost pass(long tables) const;
    [[nodiscard]] Cost cost_of(const Chain &chain) const;
};

// It has the fewest steps and the fewest squarings possible, and no tables.
Chain shortest_chain(long goal);

} // namespace gen
