#include "chain.hpp"

#include <algorithm>
#include <map>

namespace gen {
namespace {

// Depth-first search over star chains, in which every step adds to the latest element. Below 12509
// they include a shortest chain, and their steps add up to the least possible count of squarings.
// NOLINTNEXTLINE(misc-no-recursion): the depth is the length of the chain
bool extend(std::vector<long> &elements, Chain &chain, long goal, long steps_left) {
    const long latest = elements.back();
    if (latest == goal)
        return true;
    const long last = static_cast<long>(elements.size()) - 1;
    for (long factor = last; factor >= 0 && steps_left > 0; factor--) {
        const long added = elements[static_cast<size_t>(factor)];
        if ((latest + added) << (steps_left - 1) < goal)
            break;
        if (latest + added > goal)
            continue;
        elements.push_back(latest + added);
        chain.push_back({last, factor, added});
        if (extend(elements, chain, goal, steps_left - 1))
            return true;
        elements.pop_back();
        chain.pop_back();
    }
    return false;
}

} // namespace

Chain shortest_chain(long degree, long subfield_bits) {
    std::vector<long> elements = {1};
    Chain chain;
    long length = 0;
    while (!extend(elements, chain, degree / subfield_bits - 1, length))
        length++;
    for (ChainStep &step : chain)
        step.squarings *= subfield_bits;
    return chain;
}

Chain with_tables(Chain chain, long shortest_run) {
    std::map<long, long> table_of_run;
    for (ChainStep &step : chain)
        if (step.squarings >= shortest_run)
            step.table = table_of_run.emplace(step.squarings, table_of_run.size()).first->second;
    return chain;
}

long table_count(const Chain &chain) {
    long count = 0;
    for (const ChainStep &step : chain)
        count = std::max(count, step.table + 1);
    return count;
}

} // namespace gen
