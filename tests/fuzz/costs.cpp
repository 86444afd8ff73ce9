// The cost file. Whatever is read must be within its limits, and fit to plan an inversion from.
#include <algorithm>

#include "chain/plan.hpp"
#include "gen_file.hpp"

namespace {

std::string print(const gen::CostFile &file) {
    std::string text;
    for (const auto &[id, costs] : file) {
        const auto add = [&text, &id = id](const std::string &operation, gen::Cost cost) {
            text.append("\n").append(id).append(" " + operation + " " + gen::to_text(cost));
        };
        add("sqr", costs.sqr);
        add("mul", costs.mul);
        if (costs.subfield)
            add("subfield", *costs.subfield);
        for (const auto &[bits, passes] : costs.tables) {
            add("table " + std::to_string(bits), passes.at(0));
            for (size_t i = 1; i < passes.size(); i++)
                text += "," + gen::to_text(passes[i]);
        }
    }
    return text;
}

bool is_in_range(gen::Cost cost) {
    return cost >= 0 && cost <= 100'000'000 * gen::one_cycle;
}

void check_plan(long degree, const gen::FieldCosts &costs) {
    constexpr long max_bytes = 1 << 14;
    const gen::Plan plan = gen::Planner(degree, costs).fastest(max_bytes);
    CHECK(plan.bytes <= max_bytes && plan.floor >= plan.cost);
    std::vector<long> sums = {1};
    for (const gen::Step &step : plan.chain.steps) {
        for (const long part : {step.run, step.sum - step.run})
            CHECK(std::count(sums.begin(), sums.end(), part) == 1);
        sums.push_back(step.sum);
    }
    CHECK((sums.back() + 1) * plan.subfield_bits == degree);
    CHECK(plan.cost <= (degree - 2) * (costs.mul + costs.sqr)); // one bit a step
}

} // namespace

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const auto file = read_consistently(gen::read_cost_file, print, {data, data + size});
    for (const auto &[id, costs] : file.value_or(gen::CostFile())) {
        const long degree = std::stol(id);
        CHECK(degree >= 2 && degree <= 4096 && costs.mul > 0 && !costs.tables.empty());
        CHECK(is_in_range(costs.mul) && is_in_range(costs.sqr));
        CHECK(is_in_range(costs.subfield.value_or(0)));
        for (const auto &[bits, passes] : costs.tables) {
            CHECK(bits >= 1 && bits <= 16 && std::is_sorted(passes.begin(), passes.end()));
            CHECK(std::all_of(passes.begin(), passes.end(), is_in_range));
        }
        if (degree <= 48) // the search is exponential
            check_plan(degree, costs);
    }
    return 0;
}
