// The search for inversion chains, against trying every chain and against published optima.
#include <algorithm>
#include <map>

#include "gen/chain/bound.hpp"
#include "gen/chain/plan.hpp"
#include "support/test.h"

namespace {

using namespace gen;

long below(long limit) {
    return static_cast<long>(random_below(static_cast<size_t>(limit)));
}

Cost cost_by_definition(const Model &model, const Chain &chain) {
    std::vector<long> runs(model.counts_last_run ? 1 : 0, 1);
    for (const Step &step : chain.steps)
        runs.push_back(step.run);
    Cost cost = static_cast<Cost>(chain.steps.size()) * model.mul;
    for (const long run : runs)
        cost += std::count(chain.tables.begin(), chain.tables.end(), run) == 0
                    ? run * model.sqr
                    : model.table[std::min(chain.tables.size(), model.table.size()) - 1];
    return cost;
}

std::vector<long> elements_of(const Chain &chain) {
    std::vector<long> elements = {1};
    for (const Step &step : chain.steps)
        elements.push_back(step.sum);
    return elements;
}

bool is_valid(const Model &model, const Chain &chain) {
    std::vector<long> known = {1};
    for (const Step &step : chain.steps) {
        for (const long needed : {step.run, step.sum - step.run})
            if (std::count(known.begin(), known.end(), needed) == 0)
                return false;
        known.push_back(step.sum);
    }
    return known.back() == model.goal && static_cast<long>(chain.tables.size()) <= model.max_tables;
}

// With a given count of tables, they go to the runs that save the most.
Cost best_with_any_tables(const Model &model, const std::vector<Step> &steps) {
    std::map<long, long> uses = {{1, model.counts_last_run ? 1 : 0}};
    for (const Step &step : steps)
        uses[step.run]++;
    const Cost direct = cost_by_definition(model, {steps, {}});
    Cost best = direct;
    for (size_t count = 1; count <= std::min(uses.size(), static_cast<size_t>(model.max_tables));
         count++) {
        std::vector<Cost> changes;
        changes.reserve(uses.size());
        for (const auto &[run, times] : uses)
            changes.push_back(
                times * (model.table[std::min(count, model.table.size()) - 1] - run * model.sqr));
        std::sort(changes.begin(), changes.end());
        Cost cost = direct;
        for (size_t i = 0; i < count; i++)
            cost += changes[i];
        best = std::min(best, cost);
    }
    return best;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is the length of the chain
void try_every_chain(const Model &model, Chain &chain, Cost &best) {
    std::vector<long> elements = elements_of(chain);
    if (elements.back() == model.goal)
        best = std::min(best, best_with_any_tables(model, chain.steps));
    // No step is cheaper than a product and the lesser of a squaring and a pass.
    const Cost cheapest_step = model.mul + std::min(model.sqr, model.table[0]);
    Cost least = static_cast<Cost>(elements.size()) * cheapest_step;
    for (long reach = 2 * elements.back(); reach < model.goal; reach *= 2)
        least += cheapest_step;
    if (least >= best)
        return;
    std::reverse(elements.begin(), elements.end()); // short chains first
    for (const long run : elements) {
        for (const long raised : elements) {
            if (run + raised <= elements[0] || run + raised > model.goal)
                continue;
            chain.steps.push_back({run + raised, run});
            try_every_chain(model, chain, best);
            chain.steps.pop_back();
        }
    }
}

void expect_optimal(const Model &model, Cost optimum) {
    const SearchResult found = search_chains(model);
    EXPECT(found.chain && is_valid(model, *found.chain), "goal %ld: no valid chain", model.goal);
    const Cost cost = cost_by_definition(model, found.chain.value_or(Chain()));
    EXPECT(cost == optimum && found.floor == optimum, "goal %ld, %ld tables: cost %ld, not %ld",
           model.goal, model.max_tables, static_cast<long>(cost), static_cast<long>(optimum));
}

// Up to 9 the costs are anything. Beyond that, dear products keep the exhaustive search short.
START_TEST(the_search_agrees_with_trying_every_chain) {
    random_seed(static_cast<uint64_t>(_i));
    for (int trial = 0; trial < (_i <= 9 ? 40 : 6); trial++) {
        Model model = {_i,        1 + below(60) + (_i > 9 ? 20 * _i : 0),
                       below(20), {below(40)},
                       below(5),  below(2) == 1};
        for (long more = below(4); more > 0; more--)
            model.table.push_back(model.table.back() + below(20));
        Chain chain;
        Cost best = unbounded;
        try_every_chain(model, chain, best);
        expect_optimal(model, best);
    }
}
END_TEST

START_TEST(the_search_finds_the_known_optima) {
    const std::vector<std::pair<Model, std::vector<Cost>>> cases = {
        {{126, 45, 11, {55, 56, 58, 62, 66, 70}}, {1780, 955, 772, 747}},
        {{162, 83, 33, {130, 135, 140, 150, 160, 170}}, {6060, 2421, 1848, 1677}},
        {{192, 113, 25, {150, 160, 170, 180, 195, 210}}, {5679, 2642, 2159, 1899}}};
    for (auto [model, optima] : cases) {
        for (size_t i = 0; i < optima.size(); i++) {
            model.max_tables = i < 3 ? static_cast<long>(i) : 99;
            expect_optimal(model, optima[i]);
        }
    }
}
END_TEST

START_TEST(shortest_chains_have_the_known_lengths) {
    const std::map<size_t, std::vector<long>> degrees = {{0, {2}},
                                                         {4, {8}},
                                                         {5, {16}},
                                                         {7, {32}},
                                                         {8, {48, 64, 193}},
                                                         {9, {80, 96, 112, 127, 163, 173}},
                                                         {10, {128, 233, 239, 256, 281, 409}},
                                                         {11, {283, 419, 593}},
                                                         {12, {512, 571}}};
    for (const auto &[length, list] : degrees) {
        for (const long degree : list) {
            const Chain chain = shortest_chain(degree - 1);
            const Model squarings = {degree - 1, 0, 1, {}};
            EXPECT(is_valid(squarings, chain) && chain.steps.size() == length &&
                       cost_by_definition(squarings, chain) == degree - 2,
                   "degree %ld", degree);
        }
    }
}
END_TEST

// From 40 to 80 one direct step costs 485. The paper's formula repeats the table for 5, at 760.
START_TEST(the_bound_lets_squaring_beat_a_short_table) {
    Bound bound({80, 45, 11, {50}, 1});
    EXPECT(bound.remaining({6, 40, 1, 1, 5}) == 485, "the bound is wrong");
}
END_TEST

START_TEST(a_search_without_room_says_what_it_proved) {
    const Model model = {570, 130, 38, {400, 420}, 2};
    const SearchResult found = search_chains(model, unbounded, 1000);
    EXPECT(found.chain && is_valid(model, *found.chain), "there is no chain");
    EXPECT(found.floor > 0 && found.floor < model.cost_of(found.chain.value_or(Chain())),
           "the floor is %ld", static_cast<long>(found.floor));
}
END_TEST

// Every budget gets the last point of the frontier that fits, whatever the planner saw before.
START_TEST(the_frontier_holds_the_best_plan_for_each_budget) {
    const FieldCosts costs = {20, 15, {{4, {38, 40, 44}}, {6, {30, 33}}, {8, {23, 26, 32}}}, 14};
    const long degree = _i == 0 ? 61 : 64;
    const std::vector<Plan> frontier = Planner(degree, costs).frontier();
    EXPECT(frontier.size() > 3 && frontier[0].bytes == 0, "the frontier is too short");
    for (size_t i = 1; i < frontier.size(); i++) {
        const Plan &plan = frontier[i];
        const long rows = plan.block_bits == 0
                              ? 0
                              : (degree + plan.block_bits - 1) / plan.block_bits << plan.block_bits;
        EXPECT(plan.bytes == 8 * (rows * static_cast<long>(plan.chain.tables.size()) +
                                  (plan.subfield_bits > 1 ? 256 : 0)),
               "point %zu has the wrong size", i);
        EXPECT(plan.cost < frontier[i - 1].cost, "point %zu is no faster", i);
        EXPECT(Planner(degree, costs).fastest(plan.bytes).cost == plan.cost &&
                   Planner(degree, costs).fastest(plan.bytes - 1).cost == frontier[i - 1].cost,
               "point %zu is not where the cost falls", i);
    }
    EXPECT(Planner(degree, costs).fastest(no_memory_bound).cost == frontier.back().cost,
           "it ends early");
    EXPECT((frontier.back().subfield_bits == 8) == (degree == 64), "the subfield is misused");
}
END_TEST

} // namespace

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "chain");
    tcase_add_loop_test(tcase, the_search_agrees_with_trying_every_chain, 1, 24);
    tcase_add_test(tcase, the_search_finds_the_known_optima);
    tcase_add_test(tcase, shortest_chains_have_the_known_lengths);
    tcase_add_test(tcase, the_bound_lets_squaring_beat_a_short_table);
    tcase_add_test(tcase, a_search_without_room_says_what_it_proved);
    tcase_add_loop_test(tcase, the_frontier_holds_the_best_plan_for_each_budget, 0, 2);
}
