#include "survey/frontier.hpp"

#include <algorithm>
#include <cmath>

#include "chain/plan.hpp"
#include "core/linear_table_size.h"
#include "costs/costs.hpp"

namespace bench {
namespace {

gen::Cost to_cost(double cycles) {
    return std::llround(cycles * gen::one_cycle);
}

gen::FieldCosts for_planner(const Costs &costs) {
    gen::FieldCosts converted;
    converted.mul = to_cost(costs.mul);
    converted.sqr = to_cost(costs.sqr);
    for (const auto &[bits, passes] : costs.tables) {
        double slowest = 0; // the model's table costs never fall
        for (const double cycles : passes)
            converted.tables[bits].push_back(to_cost(slowest = std::max(slowest, cycles)));
    }
    return converted;
}

Frontier frontier_of(const FieldResult &field) {
    const cost_probe &probe = *field.probe;
    const unsigned degree = probe.spec->degree;
    const size_t table_bytes =
        probe.table_count > 0 ? 8 * LINEAR_TABLE_WORDS(degree, probe.block_bits) : 0;
    Frontier frontier{
        degree,
        {},
        {{0, field.inv}, {static_cast<long>(probe.table_count * table_bytes), field.inv_vartime}}};
    // A plan's cost leaves out the last squaring.
    for (const gen::Plan &plan : gen::Planner(degree, for_planner(field.costs)).frontier())
        frontier.planned.push_back(
            {plan.bytes, static_cast<double>(plan.cost) / gen::one_cycle + field.costs.sqr});
    return frontier;
}

} // namespace

std::vector<Frontier> measure_frontiers(int rounds) {
    std::vector<Frontier> frontiers;
    // Larger fields take too long to search.
    for (const FieldResult &field : measure_costs(rounds, {127, 163, 233, 283}))
        if (frontiers.empty() || frontiers.back().degree != field.probe->spec->degree)
            frontiers.push_back(frontier_of(field));
    return frontiers;
}

} // namespace bench
