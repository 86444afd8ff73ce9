#include "survey/best_runs.hpp"

#include <benchmark/benchmark.h>

#include <regex>

#include "harness.hpp"

namespace bench {
namespace {

// These join only every tenth round.
const char *const longest_runs = "wide-[a-z]*-([0-9]{5,}|3334)\\+.*|(poly|matrix)-.*";

struct BestRuns final : benchmark::BenchmarkReporter {
    Rates best;

    bool ReportContext(const Context & /*context*/) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            const auto bytes = run.counters.find("bytes_per_second");
            if (run.run_type != Run::RT_Iteration || bytes == run.counters.end())
                continue;
            Rate &rate = best[run.run_name.function_name];
            if (bytes->second.value > rate.bytes)
                rate = {run.counters.at("items_per_second").value, bytes->second.value};
        }
    }
};

std::string matching_exactly(const std::set<std::string> &names) {
    const std::regex plus("\\+");
    std::string pattern;
    for (const std::string &name : names)
        pattern += (pattern.empty() ? "^(" : "|") + std::regex_replace(name, plus, "\\+");
    return pattern + ")$";
}

} // namespace

Rates measure_best_runs(const std::string &subject, const std::set<std::string> &names,
                        int rounds) {
    BestRuns runs;
    std::set<std::string> quick = names;
    for (const std::string &name : names_matching(longest_runs))
        quick.erase(name);
    for (int round = 0; round < rounds && !names.empty(); round++) {
        show_progress(subject, round, rounds);
        if (const auto &chosen = round % 10 == 0 ? names : quick; !chosen.empty())
            benchmark::RunSpecifiedBenchmarks(&runs, matching_exactly(chosen));
    }
    show_progress(subject, rounds, rounds);
    return runs.best;
}

bool holds_match(const std::string &name, const std::string &pattern) {
    return std::regex_search(name, std::regex(pattern));
}

std::set<std::string> names_matching(const std::string &pattern) {
    const std::regex wanted(pattern);
    std::set<std::string> names;
    for (const std::string &name : registered_names())
        if (std::regex_match(name, wanted))
            names.insert(name);
    return names;
}

} // namespace bench
