#include "chain/chain.hpp"

#include <algorithm>
#include <map>

#include "common/progress.hpp"

namespace gen {
namespace {

// Depth-first search over star chains, in which every step adds to the latest element. Below 12509
// they include a shortest chain, and their steps add up to the least possible count of squarings.
// NOLINTNEXTLINE(misc-no-recursion): the depth is the length of the chain
bool extend(std::vector<long> &elements, long goal, long steps_left) {
    const long latest = elements.back();
    if (latest == goal)
        return true;
    if (steps_left > 6)
        show_progress();
    for (size_t i = elements.size(); i-- > 0 && steps_left > 0;) {
        const long sum = latest + elements[i];
        if (sum << (steps_left - 1) < goal)
            break;
        // Unless all the remaining steps double, one of them adds at most the element before.
        const bool doubles_to_goal = sum << (steps_left - 1) == goal;
        if (sum > goal ||
            (!doubles_to_goal && (steps_left < 2 || (sum + latest) << (steps_left - 2) < goal)))
            continue;
        elements.push_back(sum);
        if (extend(elements, goal, steps_left - 1))
            return true;
        elements.pop_back();
    }
    return false;
}

} // namespace

bool Chain::has_table(long run) const {
    return std::binary_search(tables.begin(), tables.end(), run);
}

Cost Model::pass(long tables) const {
    return tables == 0 ? 0 : table.at(std::min(static_cast<size_t>(tables), table.size()) - 1);
}

Cost Model::cost_of(const Chain &chain) const {
    const auto raising = [&](long run) {
        return chain.has_table(run) ? pass(static_cast<long>(chain.tables.size())) : run * sqr;
    };
    Cost cost = counts_last_run ? raising(1) : 0;
    for (const Step &step : chain.steps)
        cost += raising(step.run) + mul;
    return cost;
}

Chain shortest_chain(long goal) {
    static std::map<long, Chain> known;
    if (known.count(goal) == 0) {
        std::vector<long> elements = {1};
        for (long length = 0; !extend(elements, goal, length);)
            length++;
        Chain &chain = known[goal];
        for (size_t i = 1; i < elements.size(); i++)
            chain.steps.push_back({elements[i], elements[i] - elements[i - 1]});
    }
    return known.at(goal);
}

} // namespace gen
