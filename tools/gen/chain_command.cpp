// gf2n-gen chain.
#include <algorithm>
#include <iomanip>
#include <iostream>

#include "arguments.hpp"
#include "chain/plan.hpp"
#include "commands.hpp"
#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/words.hpp"

namespace gen {
namespace {

void refuse_together(const Arguments &arguments, const std::string &option,
                     const std::vector<std::string> &others) {
    const auto other = std::find_if(others.begin(), others.end(),
                                    [&](const std::string &name) { return arguments.has(name); });
    if (arguments.has(option) && other != others.end())
        throw UsageError(option + " cannot be combined with " + *other);
}

Planner planner_from_options(const Arguments &arguments) {
    const long degree = read_degree(arguments.text("--degree"));
    for (const std::string option : {"--max-bytes", "--pareto"})
        if (arguments.has(option))
            throw UsageError(option + " needs --costs, which gives the tables' block sizes");
    FieldCosts costs;
    costs.mul = read_mul_cost(arguments.text("--mul"), "--mul");
    costs.sqr = read_cost(arguments.text("--sqr"), "--sqr");
    if (arguments.has("--table")) // under any block size, since memory is not counted
        costs.tables[1] = read_table_costs(arguments.text("--table"), "--table");
    return {degree, costs};
}

Planner planner_from_file(const Arguments &arguments) {
    const FieldId id = read_field_id(arguments.text("--degree"));
    const std::string &path = arguments.text("--costs");
    const CostFile file = read_cost_file(path);
    const auto found = file.find(id.text);
    if (found == file.end())
        throw Error(path + ": it has no costs for degree " + id.text);
    return {id.degree, found->second};
}

long read_max_tables(const Arguments &arguments) {
    if (!arguments.has("--max-tables"))
        return no_memory_bound;
    const std::string &word = arguments.text("--max-tables");
    const std::optional<long> count = whole_number(word);
    if (!count)
        throw Error("--max-tables takes a whole number from 0 up, not " + word);
    return *count;
}

std::string tables_text(const Plan &plan) {
    std::string text;
    for (const long run : plan.chain.tables)
        text += (text.empty() ? "" : " ") + std::to_string(run * plan.subfield_bits);
    return text.empty() ? "none" : text;
}

void print_plan(const Plan &plan, bool counts_memory) {
    const long unit = plan.subfield_bits;
    std::cout << "steps";
    for (const Step &step : plan.chain.steps)
        std::cout << " " << step.sum * unit << ":" << step.run * unit;
    std::cout << (plan.chain.steps.empty() ? " none" : "") << "\ntables " << tables_text(plan)
              << "\n";
    if (unit > 1)
        std::cout << "subfield " << unit << "\n";
    if (counts_memory && plan.block_bits > 0)
        std::cout << "block " << plan.block_bits << "\n";
    if (counts_memory)
        std::cout << "bytes " << plan.bytes << "\n";
    warn_if_unproved(plan);
    std::cout << "cost " << to_text(plan.cost) << "\n";
}

void print_frontier(const std::vector<Plan> &plans) {
    std::cout << "     bytes        cost  block  subfield  steps  tables\n";
    for (const Plan &plan : plans) {
        std::cout << std::setw(10) << plan.bytes << std::setw(12) << to_text(plan.cost)
                  << std::setw(7) << plan.block_bits << std::setw(10) << plan.subfield_bits
                  << std::setw(7) << plan.chain.steps.size() << "  " << tables_text(plan) << "\n";
        warn_if_unproved(plan);
    }
}

} // namespace

int chain_command(const std::vector<std::string> &words) {
    const Arguments arguments(
        words, {"--degree", "--mul", "--sqr", "--table", "--max-tables", "--costs", "--max-bytes"},
        {"--pareto"});
    if (!arguments.operands().empty())
        throw UsageError("unexpected " + arguments.operands()[0]);
    refuse_together(arguments, "--costs", {"--mul", "--sqr", "--table"});
    refuse_together(arguments, "--pareto", {"--max-bytes", "--max-tables"});

    const bool from_file = arguments.has("--costs");
    Planner planner = from_file ? planner_from_file(arguments) : planner_from_options(arguments);
    if (arguments.has("--pareto")) {
        print_frontier(planner.frontier());
        return exit_yes;
    }
    const long max_bytes = arguments.has("--max-bytes")
                               ? read_size(arguments.text("--max-bytes"), "--max-bytes")
                               : no_memory_bound;
    print_plan(planner.fastest(max_bytes, read_max_tables(arguments)), from_file);
    return exit_yes;
}

} // namespace gen
