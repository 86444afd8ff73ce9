#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>
#include <random>
#include <utility>

#include "costs/costs.hpp"
#include "harness.hpp"
#include "support/random.h"
#include "targets.hpp"

namespace {

const char *const usage = R"(Usage: gf2n-bench [Google Benchmark's flags]
       gf2n-bench --targets [--benchmark_filter=REGEX]
       gf2n-bench --costs FILE
       gf2n-bench --help | --version

Benchmarks are named OPERATION/FIELD/IMPLEMENTATION, such as mul/64/auto or inv/128/gf-complete.
Each checks its result before it is timed. --targets prints each ratio that the library is held to
next to its target.

--costs writes to FILE what a product, a square and a table pass cost in each field on this CPU,
for gf2n-gen chain. It then prints what they predict for each inversion, next to the measured time.

Exit status: 0 done; 1 a result was wrong; 2 bad usage, or a file that cannot be written.

Google Benchmark's flags include:
  --benchmark_list_tests           print the names
  --benchmark_filter=REGEX         run only those that match
  --benchmark_min_time=SECONDS     how long to run each
  --benchmark_repetitions=N
  --benchmark_out=FILE             also write the results as JSON
)";

int run(std::vector<std::string> words) {
    const auto take = [&](const char *word) {
        const auto end = std::remove(words.begin(), words.end(), word);
        const bool found = end != words.end();
        words.erase(end, words.end());
        return found;
    };
    if (take("--help") || take("-h")) {
        std::cout << usage;
        return 0;
    }
    if (take("--version")) {
        std::cout << "gf2n-bench " << gf2n_version() << "\n";
        return 0;
    }

    if (words.size() > 1 && words[1].rfind("--costs=", 0) == 0)
        words.insert(words.begin() + 2, std::exchange(words[1], "--costs").substr(8));
    if (take("--costs")) {
        if (words.size() != 2 || words[1].empty() || words[1][0] == '-')
            throw std::runtime_error("--costs takes the file to write, and no other flags");
        bench::measure_costs(words[1]);
        return 0;
    }

    // Our defaults go first, so that the user's flags override them.
    const bool targets = take("--targets");
    if (targets)
        words.insert(words.begin() + 1, {"--benchmark_min_time=0.001", "--benchmark_repetitions=3",
                                         "--benchmark_enable_random_interleaving=true"});
    else
        words.insert(words.begin() + 1, "--benchmark_min_time=0.05");

    std::vector<char *> argv;
    argv.reserve(words.size());
    for (std::string &word : words)
        argv.push_back(word.data());
    int argc = static_cast<int>(argv.size());
    benchmark::Initialize(&argc, argv.data());
    if (benchmark::ReportUnrecognizedArguments(argc, argv.data()))
        return 2;

    bench::add_every_group();
    random_seed(std::random_device()());
    benchmark::AddCustomContext("gf2n_version", gf2n_version());
    benchmark::AddCustomContext("gf2n_cpu_features", gf2n_cpu_features());
    if (targets)
        bench::report_targets(benchmark::GetBenchmarkFilter());
    else if (benchmark::RunSpecifiedBenchmarks() == 0)
        return 2;

    if (!bench::any_result_was_wrong())
        return 0;
    std::cerr << "gf2n-bench: a result was wrong\n";
    return 1;
}

} // namespace

int main(int argc, char **argv) {
    try {
        return run({argv, argv + argc});
    } catch (const std::exception &error) {
        std::cerr << "gf2n-bench: " << error.what() << "\n";
        return 2;
    }
}
