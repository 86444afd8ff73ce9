// Maitin-Shepard's A* search over addition chains and their sets of tables.
#pragma once

#include <optional>

#include "chain/chain.hpp"

namespace gen {

struct SearchResult {
    std::optional<Chain> chain; // the cheapest found, if any was below the limit
    // No chain costs less. It falls short of that chain's cost, or of the limit, only if the search
    // ran out of room.
    Cost floor = 0;
};

// The default room is a count of partial chains that takes about 1 GiB.
SearchResult search_chains(const Model &model, Cost limit = unbounded, size_t room = 20'000'000);

} // namespace gen
