// Addition chains for Itoh-Tsujii inversion. src/base/spec.h says what a step computes.
#pragma once

#include <vector>

namespace gen {

struct ChainStep {
    long raised = 0; // these two index the chain's earlier elements
    long factor = 0;
    long squarings = 0;
    long table = -1; // numbered in the order of first use; -1 to square directly
};

using Chain = std::vector<ChainStep>;

// A shortest chain down to the subfield GF(2^subfield_bits), with the fewest squarings possible and
// no tables.
Chain shortest_chain(long degree, long subfield_bits);

// The same chain, with a table for each run of at least shortest_run squarings.
Chain with_tables(Chain chain, long shortest_run);

long table_count(const Chain &chain);

} // namespace gen
