// The queue holds only partial chains that could still beat the best whole one, so a good chain
// found early saves most of the memory. Hence the search runs several times. The first passes
// inflate the bound, which finds a nearly optimal chain quickly; the last is plain A*.
#include "chain/search.hpp"

#include <algorithm>
#include <queue>
#include <string>
#include <unordered_set>

#include "chain/bound.hpp"
#include "common/progress.hpp"

namespace gen {
namespace {

// A partial chain, as its last step. A root has itself for a parent, and stands for P[1].
struct Node {
    uint32_t parent;
    uint16_t sum;
    uint16_t run;
    bool by_table;
};

struct Entry {
    Cost priority;
    uint32_t node;
    uint16_t sum;

    // The queue gives the greatest first: the cheapest, then the nearest the goal, then the oldest.
    bool operator<(const Entry &other) const {
        return std::tie(other.priority, sum, other.node) < std::tie(priority, other.sum, node);
    }
};

long element_of(const Chain &chain, size_t index) {
    return index == 0 ? 1 : chain.steps[index - 1].sum;
}

Summary summary_of(const Chain &chain, const Model &model) {
    Summary summary;
    summary.steps = static_cast<long>(chain.steps.size());
    summary.largest = element_of(chain, chain.steps.size());
    summary.tables = static_cast<long>(chain.tables.size());
    summary.longest_table = chain.tables.empty() ? 0 : chain.tables.back();
    summary.passes = model.counts_last_run && chain.has_table(1) ? 1 : 0;
    for (const Step &step : chain.steps)
        summary.passes += chain.has_table(step.run) ? 1 : 0;
    return summary;
}

// Partial chains with the same elements, tables and count of passes have the same future.
std::u16string state_of(const Chain &chain, const Summary &summary) {
    std::u16string state(chain.steps.size() + 2, static_cast<char16_t>(summary.passes));
    for (size_t i = 0; i <= chain.steps.size(); i++) {
        const long element = element_of(chain, i);
        state[i] = static_cast<char16_t>(2 * element + (chain.has_table(element) ? 1 : 0));
    }
    return state;
}

class Pass {
public:
    Pass(const Model &model, Bound &bound, Cost limit, long inflation_percent)
        : model_(model), bound_(bound), limit_(limit), inflation_percent_(inflation_percent) {}

    SearchResult run(size_t room) {
        add_root({});
        if (model_.counts_last_run && model_.max_tables > 0)
            add_root({{}, {1}});

        std::unordered_set<std::u16string> expanded;
        Chain chain;
        for (size_t turn = 1; !queue_.empty() && nodes_.size() + 4 * expanded.size() < room;
             turn++) {
            if (turn % 1024 == 0)
                show_progress();
            const Entry entry = queue_.top();
            queue_.pop();
            read_chain(chain, entry.node);
            if (entry.sum == model_.goal)
                return {chain, deflated(entry.priority)};
            const Summary summary = summary_of(chain, model_);
            if (expanded.insert(state_of(chain, summary)).second)
                expand(entry.node, chain, summary);
        }
        return {std::nullopt, deflated(queue_.empty() ? limit_ : queue_.top().priority)};
    }

private:
    // A search with an inflated bound overshoots the optimum by at most the same factor.
    [[nodiscard]] Cost deflated(Cost cost) const {
        return cost * 100 / (100 + inflation_percent_);
    }

    void read_chain(Chain &chain, uint32_t index) const {
        chain.steps.clear();
        chain.tables.clear();
        for (;; index = nodes_[index].parent) {
            const Node &node = nodes_[index];
            if (node.by_table &&
                std::count(chain.tables.begin(), chain.tables.end(), node.run) == 0)
                chain.tables.push_back(node.run);
            if (node.parent == index)
                break;
            chain.steps.push_back({node.sum, node.run});
        }
        std::reverse(chain.steps.begin(), chain.steps.end());
        std::sort(chain.tables.begin(), chain.tables.end());
    }

    // False if the chain could not beat the limit.
    bool add(uint32_t parent, long run, bool by_table, const Summary &summary, Cost spent) {
        const Cost remaining = bound_.remaining(summary);
        const Cost priority = spent + remaining + remaining * inflation_percent_ / 100;
        if (priority >= limit_)
            return false;
        const auto sum = static_cast<uint16_t>(summary.largest);
        queue_.push({priority, static_cast<uint32_t>(nodes_.size()), sum});
        nodes_.push_back({parent, sum, static_cast<uint16_t>(run), by_table});
        return true;
    }

    void add_root(const Chain &chain) {
        add(static_cast<uint32_t>(nodes_.size()), 1, !chain.tables.empty(),
            summary_of(chain, model_), model_.cost_of(chain));
    }

    // Adds the run to each element, largest first: a smaller sum never has a lower bound.
    void add_steps(uint32_t parent, const Chain &chain, long run, bool by_table, Summary next,
                   Cost spent) {
        const long largest = next.largest;
        next.steps++;
        for (size_t i = chain.steps.size() + 1; i-- > 0;) {
            next.largest = element_of(chain, i) + run;
            if (next.largest <= largest ||
                (next.largest <= model_.goal && !add(parent, run, by_table, next, spent)))
                return;
        }
    }

    void expand(uint32_t index, const Chain &chain, const Summary &summary) {
        const Cost spent = model_.cost_of(chain) + model_.mul;
        const Cost pass = model_.pass(summary.tables);
        for (size_t i = 0; i <= chain.steps.size(); i++) {
            const long run = element_of(chain, i);
            Summary tabled = summary;
            tabled.passes++;
            if (chain.has_table(run)) {
                add_steps(index, chain, run, true, tabled, spent + pass);
                continue;
            }
            add_steps(index, chain, run, false, summary, spent + run * model_.sqr);
            if (may_add_table(chain, run)) {
                const Cost slower_pass = model_.pass(++tabled.tables);
                tabled.longest_table = std::max(tabled.longest_table, run);
                add_steps(index, chain, run, true, tabled,
                          spent + tabled.passes * slower_pass - summary.passes * pass);
            }
        }
    }

    // A table is worth having only if it beats squaring, and then for every run of its length.
    [[nodiscard]] bool may_add_table(const Chain &chain, long run) const {
        const auto tables = static_cast<long>(chain.tables.size());
        return tables < model_.max_tables && run * model_.sqr > model_.pass(tables + 1) &&
               !(run == 1 && model_.counts_last_run) &&
               std::none_of(chain.steps.begin(), chain.steps.end(),
                            [&](const Step &step) { return step.run == run; });
    }

    const Model &model_;
    Bound &bound_;
    Cost limit_;
    long inflation_percent_;
    std::vector<Node> nodes_;
    std::priority_queue<Entry> queue_;
};

// A shortest chain, with tables added one at a time for as long as the best of them helps.
Chain first_guess(const Model &model) {
    Chain best = shortest_chain(model.goal);
    for (long count = 0; count < model.max_tables && count == static_cast<long>(best.tables.size());
         count++) {
        const Chain before = best;
        for (const Step &step : before.steps) {
            Chain trial = before;
            trial.tables.push_back(step.run);
            std::sort(trial.tables.begin(), trial.tables.end());
            if (!before.has_table(step.run) && model.cost_of(trial) < model.cost_of(best))
                best = trial;
        }
    }
    return best;
}

} // namespace

SearchResult search_chains(const Model &model, Cost limit, size_t room) {
    SearchResult best;
    if (Chain guess = first_guess(model); model.cost_of(guess) < limit) {
        limit = model.cost_of(guess);
        best.chain = std::move(guess);
    }
    Bound bound(model);
    for (const long inflation_percent : {100, 30, 15, 8, 4, 0}) {
        SearchResult found = Pass(model, bound, limit, inflation_percent).run(room);
        best.floor = std::max(best.floor, found.floor);
        if (found.chain) {
            limit = model.cost_of(*found.chain);
            best.chain = std::move(found.chain);
        }
    }
    return best;
}

} // namespace gen
