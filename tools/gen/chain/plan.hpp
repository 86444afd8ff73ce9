// Chooses an inversion for one field: its block size, its subfield, its chain and its tables.
#pragma once

#include <map>
#include <tuple>

#include "chain/costs.hpp"
#include "chain/search.hpp"

namespace gen {

constexpr long no_memory_bound = std::numeric_limits<long>::max();

struct Plan {
    long subfield_bits = 1; // the chain counts in runs of this many squarings
    long block_bits = 0;    // of its tables, if it has any
    Chain chain;
    long bytes = 0;
    Cost cost = 0;  // of the whole inversion less one squaring, as the paper counts it
    Cost floor = 0; // no plan in the same memory costs less; below `cost` if that is not proved
};

// Says on standard error if the plan is not proved optimal.
void warn_if_unproved(const Plan &plan);

class Planner {
public:
    Planner(long degree, FieldCosts costs);

    // The fastest whose tables fit in max_bytes and number at most max_tables.
    Plan fastest(long max_bytes, long max_tables = no_memory_bound);

    // Every plan that is faster than all smaller ones, smallest first.
    std::vector<Plan> frontier();

private:
    struct Family {
        long subfield_bits, block_bits, max_tables;
    };
    struct Outcome {
        Cost limit = 0;
        SearchResult result;
    };

    [[nodiscard]] long subfield_bytes(long subfield_bits) const;
    [[nodiscard]] long table_bytes(long block_bits) const;
    void try_family(Plan &best, const Family &family);

    long degree_;
    FieldCosts costs_;
    std::map<std::tuple<long, long, long>, Outcome> outcomes_;
};

} // namespace gen
