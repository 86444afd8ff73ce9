// The method is Maitin-Shepard's. A product and a square are estimated together, by fitting a line
// to the time of b squarings and one product. A table pass is timed with 1 to 6 tables in turn.
//
// A loop of nothing but inversions has the caches to itself, which no program's inversions do. So
// in a large field each table takes turns with a twin, which stands for the rest of the program.
#include "costs/costs.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "base/pages.h"
#include "clock.hpp"
#include "core/linear_table_size.h"
#include "field_list.h"
#include "harness.hpp"
#include "reference/random.h"
#include "reference/typed_fields.h"
#include "typed.hpp"

#define PROBE(id, isa) GF2N_PASTE(gf2n_, id, _probe_, isa)
#define DECLARE(id, degree, by, modulus)                                                           \
    extern "C" const cost_probe PROBE(id, GF2N_BEST_SCALAR_ISA), PROBE(id, portable);
GF2N_EACH_FIELD(DECLARE)

namespace bench {
namespace {

constexpr size_t arena_size = 32 << 20;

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
    const unsigned copies = degree > 128 ? 2 : 1;
    for (const unsigned bits : {EACH_BLOCK_SIZE(LISTED)})
        if (bits <= std::max(degree, 4U) &&
            8 * LINEAR_TABLE_WORDS(degree, bits) * most_tables * copies <= arena_size)
            for (unsigned count = 1; count <= most_tables; count++)
                costs.tables[bits].push_back(
                    beyond_mul({BY_TABLE, count * copies, bits, arena, 0}));
    if (degree % 8 == 0 && degree > 8)
        costs.subfield = beyond_mul({BY_SUBFIELD, 1, 0, arena, 0});
    return costs;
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

} // namespace

std::vector<FieldResult> measure_costs(int rounds, const std::set<unsigned> &degrees) {
    auto *const arena = static_cast<uint64_t *>(gf2n_lasting_pages(arena_size));
    if (arena == nullptr)
        throw std::runtime_error("there is not enough memory for the tables");
    random_bytes(arena, arena_size);

    const bool is_portable = std::strstr(gf2n_cpu_features(), "pclmul") == nullptr &&
                             std::strstr(gf2n_cpu_features(), "pmull") == nullptr;
#define ADDRESS(id, degree, by, modulus)                                                           \
    is_portable ? &PROBE(id, portable) : &PROBE(id, GF2N_BEST_SCALAR_ISA),
    const cost_probe *const probes[] = { GF2N_EACH_FIELD(ADDRESS) };
    std::vector<FieldResult> results;
    for (size_t field = 0; field < std::size(probes); field++)
        if (degrees.empty() || degrees.count(typed_fields[field].degree) != 0)
            results.push_back({field, probes[field], {}, 0, 0});

    std::vector<Stopwatch> stopwatches(results.size());
    for (int round = 0; round < rounds; round++) {
        show_progress("the steps of inversion", round, rounds);
        for (size_t i = 0; i < results.size(); i++) {
            FieldResult &result = results[i];
            result.costs = measure_steps(stopwatches[i], *result.probe, arena);
            result.inv = measure_inversion(stopwatches[i], result.field, false);
            result.inv_vartime = measure_inversion(stopwatches[i], result.field, true);
        }
    }
    show_progress("the steps of inversion", rounds, rounds);
    return results;
}

} // namespace bench
