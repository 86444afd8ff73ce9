// The bound is the exact cost of an easier problem, in which a step may add any two numbers that
// are no larger than the largest element, and may overshoot the goal. There a cheapest chain first
// squares directly, then repeats its longest table, and ends on new tables alone.
//
// The paper's closed form for this assumes that the longest table always beats direct squaring. It
// does not, so that form overestimates. Here every split between the two is tried.
#include "chain/bound.hpp"

#include <algorithm>

namespace gen {
namespace {

long doublings(long from, long to) {
    long count = 0;
    for (; from < to; from *= 2)
        count++;
    return count;
}

// The largest factor by which some passes through some new tables multiply the largest element.
// Using a table for w q times gives (q + 1) w, so it is best to share the passes evenly.
long growth(long passes, long tables) {
    long factor = 1;
    for (long i = 0; i < tables; i++)
        factor *= passes / tables + (i < passes % tables ? 2 : 1);
    return factor;
}

class Relaxation {
public:
    Relaxation(const Model &model, const Summary &chain, Cost mul)
        : model_(model), chain_(chain), mul_(mul) {}

    [[nodiscard]] Cost least_cost() const {
        const long goal = model_.goal;
        const Cost present_pass = model_.pass(chain_.tables);
        const long room =
            std::min(model_.max_tables - chain_.tables, doublings(chain_.largest, goal));
        Cost least = without_new_tables(goal, present_pass);
        for (long added = 1; added <= room; added++) {
            const Cost pass = model_.pass(chain_.tables + added);
            const Cost slowdown = chain_.passes * (pass - present_pass);
            for (long passes = added, start = goal; start > chain_.largest; passes++) {
                const Cost ending = slowdown + passes * (mul_ + pass);
                if (ending >= least)
                    break;
                start = (goal - 1) / growth(passes, added) + 1;
                least = std::min(least, ending + without_new_tables(start, pass));
            }
        }
        return least;
    }

private:
    [[nodiscard]] Cost by_squaring(long from, long to) const {
        return from >= to ? 0 : doublings(from, to) * mul_ + (to - from) * model_.sqr;
    }

    [[nodiscard]] Cost without_new_tables(long to, Cost pass) const {
        Cost least = by_squaring(chain_.largest, to);
        Cost spent = 0;
        for (long at = chain_.largest; chain_.longest_table > 0 && at < to && spent < least;) {
            at += chain_.longest_table;
            spent += mul_ + pass;
            least = std::min(least, spent + by_squaring(at, to));
        }
        return least;
    }

    const Model &model_;
    const Summary &chain_;
    Cost mul_;
};

} // namespace

Bound::Bound(const Model &model)
    : model_(model), fewest_steps_(static_cast<long>(shortest_chain(model.goal).steps.size())) {}

// A relaxed chain can be shorter than any real one. So this also charges part of the price of a
// multiplication for the steps that a real chain must still take, and only the rest for the
// relaxed chain's. Each way of splitting the price gives a bound.
Cost Bound::remaining(const Summary &chain) {
    const long steps_due = std::max(fewest_steps_ - chain.steps, 0L);
    uint64_t key = 0;
    for (const long part : {chain.largest, chain.longest_table, chain.passes})
        key = key << 16 | static_cast<uint64_t>(part);
    key = key << 16 | static_cast<uint64_t>(chain.tables << 5 | steps_due);

    const auto [entry, is_new] = known_.emplace(key, 0);
    if (is_new)
        for (const Cost charged : {Cost{0}, model_.mul / 2, model_.mul}) {
            const Relaxation relaxed(model_, chain, model_.mul - charged);
            entry->second = std::max(entry->second, steps_due * charged + relaxed.least_cost());
        }
    return entry->second;
}

} // namespace gen
