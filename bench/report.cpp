// Times on a shared machine drift, so both sides of each ratio run many times in random order in
// this one process, and each counts with its best run.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <regex>
#include <set>

#include "clock.hpp"
#include "harness.hpp"
#include "targets.hpp"

namespace bench {
namespace {

class BestRuns final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context & /*context*/) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            const auto rate = run.counters.find("bytes_per_second");
            if (run.run_type == Run::RT_Iteration && rate != run.counters.end()) {
                double &best = best_[run.run_name.function_name];
                best = std::max(best, rate->second.value);
            }
        }
    }

    // Zero if it did not run.
    [[nodiscard]] double bytes_per_second(const std::string &name) const {
        return best_.count(name) != 0 ? best_.at(name) : 0;
    }

private:
    std::map<std::string, double> best_;
};

std::string matching_exactly(const std::set<std::string> &names) {
    std::string pattern;
    for (const std::string &name : names)
        pattern +=
            (pattern.empty() ? "^(" : "|") + std::regex_replace(name, std::regex("\\+"), "\\+");
    return pattern + ")$";
}

void measure(BestRuns &best, const std::set<std::string> &names) {
    constexpr int rounds = 30;
    for (int round = 0; round < rounds && !names.empty(); round++) {
        show_progress(round, rounds);
        benchmark::RunSpecifiedBenchmarks(&best, matching_exactly(names));
    }
    show_progress(rounds, rounds);
}

} // namespace

void report_targets(const std::string &filter) {
    const std::regex wanted(filter);
    std::vector<Target> chosen;
    std::set<std::string> names;
    for (const Target &target : targets()) {
        if (!std::regex_search(target.ours, wanted))
            continue;
        chosen.push_back(target);
        if (is_registered(target.ours) && is_registered(target.against))
            names.insert({target.ours, target.against});
    }
    BestRuns best;
    measure(best, names);

    std::printf("libgf2n %s, using: %s\n\n", gf2n_version(), gf2n_cpu_features());
    std::printf("%-32s %8s  %-43s %8s %8s %7s\n", "ours", "MB/s", "against", "MB/s", "ratio",
                "target");
    for (const Target &target : chosen) {
        const double ours = best.bytes_per_second(target.ours) / 1e6;
        const double theirs =
            best.bytes_per_second(target.against) / 1e6 * target.bytes / target.cycles;
        const std::string against = target.against == clock_benchmark
                                        ? std::to_string(std::lround(target.cycles)) + " cycles"
                                        : target.against;
        if (ours == 0 || theirs == 0)
            std::printf("%-32s %8s  %-43s %8s %8s %7.2f  not measured\n", target.ours.c_str(), "-",
                        against.c_str(), "-", "-", target.ratio);
        else
            std::printf("%-32s %8.1f  %-43s %8.1f %8.2f %7.2f  %s\n", target.ours.c_str(), ours,
                        against.c_str(), theirs, ours / theirs, target.ratio,
                        ours / theirs >= target.ratio ? "met" : "MISSED");
    }
}

} // namespace bench
