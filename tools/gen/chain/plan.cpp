#include "chain/plan.hpp"

#include <algorithm>
#include <iostream>

#include "common/progress.hpp"
#include "core/linear_table_size.h"

namespace gen {

void warn_if_unproved(const Plan &plan) {
    if (plan.floor >= plan.cost)
        return;
    erase_progress();
    std::cerr << "gf2n-gen: the search ran out of room before it could prove that "
              << to_text(plan.cost) << " is the least cost; none is below " << to_text(plan.floor)
              << "\n";
}

Planner::Planner(long degree, FieldCosts costs) : degree_(degree), costs_(std::move(costs)) {}

long Planner::subfield_bytes(long subfield_bits) const {
    return subfield_bits > 1 ? 256L * 8 * ((degree_ + 63) / 64) : 0;
}

long Planner::table_bytes(long block_bits) const {
    return 8 * static_cast<long>(LINEAR_TABLE_WORDS(degree_, static_cast<size_t>(block_bits)));
}

void Planner::try_family(Plan &best, const Family &family) {
    const auto [subfield_bits, block_bits, max_tables] = family;
    Model model;
    model.goal = degree_ / subfield_bits - 1;
    model.mul = costs_.mul;
    model.sqr = costs_.sqr * subfield_bits;
    if (block_bits > 0)
        model.table = costs_.tables.at(block_bits);
    model.max_tables = max_tables;
    model.counts_last_run = subfield_bits > 1;
    // Over the subfield, the norm takes one product to form and one to divide by.
    const Cost ending =
        subfield_bits > 1 ? 2 * costs_.mul + costs_.subfield.value_or(0) - costs_.sqr : 0;

    const Cost limit = best.cost == unbounded ? unbounded : best.cost - ending;
    const auto [entry, is_new] = outcomes_.try_emplace({subfield_bits, block_bits, max_tables});
    Outcome &outcome = entry->second;
    if (is_new || (!outcome.result.chain && outcome.limit < limit)) {
        const Activity activity("searching degree " + std::to_string(degree_) + " with up to " +
                                std::to_string(max_tables) + " tables of " +
                                std::to_string(block_bits) + "-bit blocks");
        outcome = {limit, search_chains(model, limit)};
    }

    const std::optional<Chain> &chain = outcome.result.chain;
    best.floor = std::min(best.floor, outcome.result.floor + ending);
    if (chain && model.cost_of(*chain) < limit) {
        const auto tables = static_cast<long>(chain->tables.size());
        best.subfield_bits = subfield_bits;
        best.block_bits = tables > 0 ? block_bits : 0;
        best.chain = *chain;
        best.bytes =
            subfield_bytes(subfield_bits) + (tables > 0 ? tables * table_bytes(block_bits) : 0);
        best.cost = model.cost_of(*chain) + ending;
    }
}

Plan Planner::fastest(long max_bytes, long max_tables) {
    constexpr long more_than_any_chain_uses = 64;
    std::vector<Family> families;
    for (const long subfield_bits : {1, 8}) {
        const long room = max_bytes - subfield_bytes(subfield_bits);
        if (subfield_bits > 1 && (!costs_.subfield || degree_ % 8 != 0 || degree_ == 8 || room < 0))
            continue;
        families.push_back({subfield_bits, 0, 0});
        for (const auto &[block_bits, passes] : costs_.tables)
            families.push_back(
                {subfield_bits, block_bits,
                 std::min({room / table_bytes(block_bits), max_tables, more_than_any_chain_uses})});
    }
    // Those with the most tables tend to win, and a good plan cuts the other searches short.
    std::stable_sort(families.begin(), families.end(), [](const Family &a, const Family &b) {
        return std::tie(a.subfield_bits, a.max_tables) > std::tie(b.subfield_bits, b.max_tables);
    });

    Plan best;
    best.cost = best.floor = unbounded;
    for (const Family &family : families)
        try_family(best, family);
    return best;
}

std::vector<Plan> Planner::frontier() {
    std::vector<Plan> plans = {fastest(no_memory_bound)};
    while (plans.back().bytes > 0) {
        const Plan smaller = fastest(plans.back().bytes - 1);
        while (!plans.empty() && smaller.cost <= plans.back().cost)
            plans.pop_back();
        plans.push_back(smaller);
    }
    std::reverse(plans.begin(), plans.end());
    return plans;
}

} // namespace gen
