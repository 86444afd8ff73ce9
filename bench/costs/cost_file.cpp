#include "costs/cost_file.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <sstream>

#include "costs/costs.hpp"
#include "output_file.hpp"
#include "reference/typed_fields.h"

namespace bench {
namespace {

constexpr int rounds = 15;

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

void write_field(std::ostream &out, const std::string &id, const Costs &costs) {
    out << "\n" << id << " mul " << costs.mul << "\n" << id << " sqr " << costs.sqr << "\n";
    if (costs.subfield > 0)
        out << id << " subfield " << costs.subfield << "\n";
    for (const auto &[bits, passes] : costs.tables) {
        out << id << " table " << std::left << std::setw(2) << bits << std::right;
        for (const double cycles : passes)
            out << " " << std::setw(7) << cycles;
        out << "\n";
    }
}

// NAN if the chain has a block size that was not measured.
double predicted(const cost_probe &probe, const gf2n_chain &chain, const Costs &costs) {
    const auto raising = [&](unsigned squarings, int table) -> double {
        if (table < 0)
            return squarings * costs.sqr;
        const auto passes = costs.tables.find(probe.block_bits);
        if (passes == costs.tables.end())
            return NAN;
        const auto first = passes->second.begin();
        return *std::max_element(first, first + std::min(probe.table_count, most_tables));
    };
    double cycles = chain.over_subfield
                        ? raising(8, chain.last_table) + 2 * costs.mul + costs.subfield
                        : costs.sqr;
    for (unsigned i = 0; i < chain.step_count; i++)
        cycles += raising(chain.steps[i].squarings, chain.steps[i].table) + costs.mul;
    return cycles;
}

void print_predictions(const std::vector<FieldResult> &results) {
    std::vector<double> errors;
    const auto compare = [&](double prediction, double cycles) {
        const double error = 100 * (prediction / cycles - 1);
        std::printf(" %11.0f %9.0f %+6.1f%%", prediction, cycles, error);
        if (!std::isnan(error))
            errors.push_back(std::abs(error));
    };
    std::printf("%-12s%30s%30s\n%-12s", "", "inv, in cycles", "inv_vartime, in cycles", "field");
    for (int i = 0; i < 2; i++)
        std::printf(" %11s %9s %7s", "predicted", "measured", "error");
    for (const FieldResult &result : results) {
        const cost_probe &probe = *result.probe;
        std::printf("\n%-12s", typed_fields[result.field].id);
        compare(predicted(probe, probe.spec->chain, result.costs), result.inv);
        compare(predicted(probe, probe.spec->tabled_chain, result.costs), result.inv_vartime);
    }
    std::printf("\nMedian error: %.1f%%\n", median(errors));
}

} // namespace

void write_cost_file(const std::string &path) {
    check_replaceable(path);
    const std::vector<FieldResult> results = measure_costs(rounds);
    std::ostringstream file;
    file
        << std::fixed << std::setprecision(1)
        << "# Cycles for the steps of an inversion, from gf2n-bench --costs. A table line gives the\n"
        << "# block size in bits, and then one pass while 1, 2, ... tables are in use.\n"
        << "# CPU features: " << gf2n_cpu_features() << "\n";
    for (const FieldResult &result : results)
        write_field(file, typed_fields[result.field].id, result.costs);
    replace_file(path, file.str());
    print_predictions(results);
}

} // namespace bench
