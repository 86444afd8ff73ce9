// The method is Maitin-Shepard's. A product and a square are estimated together, by fitting a line
// to the time of b squarings and one product. A table pass is timed with 1 to 6 tables in turn.
#include "costs/costs.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "base/linear_table.h"
#include "base/pages.h"
#include "clock.hpp"
#include "costs/probe.h"
#include "field_list.h"
#include "harness.hpp"
#include "support/random.h"
#include "support/typed_fields.h"
#include "typed.hpp"

#define PROBE(id, isa) GF2N_PASTE(gf2n_, id, _probe_, isa)
#define DECLARE(id, degree, by, modulus)                                                           \
    extern "C" const cost_probe PROBE(id, GF2N_BEST_SCALAR_ISA), PROBE(id, portable);
GF2N_EACH_FIELD(DECLARE)

namespace bench {
namespace {

constexpr size_t arena_size = 32 << 20;
constexpr unsigned most_tables = 6;

struct Costs {
    double mul = 0, sqr = 0, subfield = 0;
    std::map<unsigned, std::vector<double>> tables;
};

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

// A shared machine has slow spells, so everything is measured in several rounds, seconds apart.
// The second best round counts, since the best may be a misreading of the clock rate.
class Stopwatch {
public:
    // For each of the `count` things that the work does. The first runs warm the caches.
    double cycles(const std::string &name, size_t count, const std::function<void()> &work) {
        std::vector<double> &rounds = rounds_[name];
        rounds.push_back(least_cycles(10, work) / static_cast<double>(count));
        std::sort(rounds.begin(), rounds.end());
        return rounds[rounds.size() > 1 ? 1 : 0];
    }

private:
    std::map<std::string, std::vector<double>> rounds_;
};

double cycles_a_step(Stopwatch &stopwatch, const cost_probe &probe, probe_steps job) {
    job.steps = 1200 / probe.spec->words;
    std::vector<uint64_t> value(probe.spec->words);
    std::vector<uint64_t> factor(probe.spec->words);
    for (std::vector<uint64_t> *element : {&value, &factor}) {
        random_bytes(element->data(), 8 * element->size());
        element->back() &= top_word_mask(probe.spec);
    }
    const std::string name = std::to_string(job.kind) + " " + std::to_string(job.count) + " " +
                             std::to_string(job.block_bits);
    return stopwatch.cycles(name, job.steps, [&] { probe.run(value.data(), factor.data(), &job); });
}

Costs measure_steps(Stopwatch &stopwatch, const cost_probe &probe, uint64_t *arena) {
    constexpr unsigned longest_run = 10;
    constexpr double mean_run = (longest_run + 1) / 2.0;
    constexpr double spread = longest_run * (longest_run * longest_run - 1) / 12.0;
    Costs costs;
    double mean_cycles = 0;
    for (unsigned run = 1; run <= longest_run; run++) {
        const double cycles = cycles_a_step(stopwatch, probe, {BY_SQUARING, run, 0, nullptr, 0});
        mean_cycles += cycles / longest_run;
        costs.sqr += (run - mean_run) * cycles / spread;
    }
    // Noise must not make a figure that the generator would refuse.
    costs.sqr = std::max(costs.sqr, 1.0);
    costs.mul = std::max(mean_cycles - mean_run * costs.sqr, 1.0);
    const auto beyond_mul = [&](const probe_steps &job) {
        return std::max(cycles_a_step(stopwatch, probe, job) - costs.mul, 1.0);
    };

#define LISTED(bits) bits##U,
    const unsigned degree = probe.spec->degree;
    for (const unsigned bits : {EACH_BLOCK_SIZE(LISTED)})
        if (bits <= std::max(degree, 4U) &&
            8 * LINEAR_TABLE_WORDS(degree, bits) * most_tables <= arena_size)
            for (unsigned count = 1; count <= most_tables; count++)
                costs.tables[bits].push_back(beyond_mul({BY_TABLE, count, bits, arena, 0}));
    if (degree % 8 == 0 && degree > 8)
        costs.subfield = beyond_mul({BY_SUBFIELD, 1, 0, arena, 0});
    return costs;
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

double measure_inversion(Stopwatch &stopwatch, size_t index, bool vartime) {
    const typed_field &field = typed_fields[index];
    const size_t count = std::max<size_t>(32768 / field.degree, 8);
    Bytes value = random_data(field.type_size);
    const Bytes operands = random_data(count * field.type_size);
    Chain *const chain = inversion_chain(index, vartime);
    return stopwatch.cycles(vartime ? "inv_vartime" : "inv", count,
                            [&] { chain(value.data(), operands.data(), count); });
}

struct FieldResult {
    const cost_probe *probe;
    Stopwatch stopwatch;
    Costs costs;
    double inv, inv_vartime;
};

std::vector<FieldResult> measure_fields() {
    auto *const arena = static_cast<uint64_t *>(gf2n_lasting_pages(arena_size));
    if (arena == nullptr)
        throw std::runtime_error("there is not enough memory for the tables");
    random_bytes(arena, arena_size);

    const bool is_portable = std::strstr(gf2n_cpu_features(), "pclmul") == nullptr &&
                             std::strstr(gf2n_cpu_features(), "pmull") == nullptr;
#define RESULT(id, degree, by, modulus)                                                            \
    {is_portable ? &PROBE(id, portable) : &PROBE(id, GF2N_BEST_SCALAR_ISA), {}, {}, 0, 0},
    std::vector<FieldResult> results = { GF2N_EACH_FIELD(RESULT) };

    constexpr int rounds = 15;
    for (int round = 0; round < rounds; round++) {
        show_progress(round, rounds);
        for (size_t i = 0; i < results.size(); i++) {
            FieldResult &result = results[i];
            result.costs = measure_steps(result.stopwatch, *result.probe, arena);
            result.inv = measure_inversion(result.stopwatch, i, false);
            result.inv_vartime = measure_inversion(result.stopwatch, i, true);
        }
    }
    show_progress(rounds, rounds);
    return results;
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
    for (size_t i = 0; i < results.size(); i++) {
        const cost_probe &probe = *results[i].probe;
        std::printf("\n%-12s", typed_fields[i].id);
        compare(predicted(probe, probe.spec->chain, results[i].costs), results[i].inv);
        compare(predicted(probe, probe.spec->tabled_chain, results[i].costs),
                results[i].inv_vartime);
    }
    std::printf("\nMedian error: %.1f%%\n", median(errors));
}

// Writes under another name first, so that a failure leaves the old file whole. Without content it
// only finds out whether that could be done.
void replace_file(const std::string &path, const std::optional<std::string> &content) {
    if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path))
        throw std::runtime_error(path + ": this is not a regular file");
    const std::string temporary = path + ".gf2n-bench-" + std::to_string(getpid());
    std::ofstream file(temporary);
    file << content.value_or("");
    file.close();
    const bool failed = !file || (content && std::rename(temporary.c_str(), path.c_str()) != 0);
    const std::string cause = std::strerror(errno);
    std::remove(temporary.c_str());
    if (failed)
        throw std::runtime_error(path + ": cannot write it: " + cause);
}

} // namespace

void measure_costs(const std::string &path) {
    replace_file(path, std::nullopt);
    const std::vector<FieldResult> results = measure_fields();
    std::ostringstream file;
    file
        << std::fixed << std::setprecision(1)
        << "# Cycles for the steps of an inversion, from gf2n-bench --costs. A table line gives the\n"
        << "# block size in bits, and then one pass while 1, 2, ... tables are in use.\n"
        << "# CPU features: " << gf2n_cpu_features() << "\n";
    for (size_t i = 0; i < results.size(); i++)
        write_field(file, typed_fields[i].id, results[i].costs);
    replace_file(path, file.str());
    print_predictions(results);
}

} // namespace bench
