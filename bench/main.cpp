#include <benchmark/benchmark.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <optional>
#include <regex>
#include <type_traits>

#include "cliffs/cliffs.hpp"
#include "context.hpp"
#include "costs/cost_file.hpp"
#include "erasure/arena.hpp"
#include "harness.hpp"
#include "survey/survey.hpp"

namespace {

const char *const usage = R"(Usage: gf2n-bench [--memory MIB] [Google Benchmark's flags]
       gf2n-bench --targets [--rounds N] [--memory MIB] [--benchmark_filter=REGEX]
       gf2n-bench --cliffs [--rounds N] [--benchmark_filter=REGEX]
       gf2n-bench --survey FILE [--rounds N] [--memory MIB]
       gf2n-bench --costs FILE
       gf2n-bench --help | --version

Benchmarks are named OPERATION/FIELD/IMPLEMENTATION, such as mul/64/gf16-log or inv/128/gf-complete.
Each checks its result before it is timed. In those whose operation ends in -latency, each call
waits for the one before.

--targets prints each ratio that the library is held to next to its target. Both sides run three
times a round, for 30 rounds unless told, and count with their best run.

--cliffs times every array call on 1 to 300 elements, in each field whose name matches, such as 64
or 8-ccsds. It prints the worst ratio to the next multiple of 64, and of scale_add to mul and add.

--survey does both, then measures every backend, each tier of this CPU, and what tables buy an
inversion. It writes all that to FILE as JSON, for the report.

--memory sets how many MiB of stripes the benchmarks from memory use in turn. The targets are for
the default, 1024.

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

using Words = std::vector<std::string>;

bool take_flag(Words &words, const std::string &flag) {
    const auto end = std::remove(words.begin(), words.end(), flag);
    const bool found = end != words.end();
    words.erase(end, words.end());
    return found;
}

// As --flag VALUE or --flag=VALUE.
std::optional<std::string> take_value(Words &words, const std::string &flag, const char *what) {
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word != flag && word->rfind(flag + "=", 0) != 0)
            continue;
        const bool is_apart = *word == flag && word + 1 != words.end();
        std::string value = is_apart ? word[1] : word->substr(flag.size() + (*word != flag));
        if (value.empty() || value[0] == '-')
            throw std::runtime_error(flag + " takes " + what);
        words.erase(word, word + (is_apart ? 2 : 1));
        return value;
    }
    return std::nullopt;
}

int take_number(Words &words, const std::string &flag, int usual) {
    const char *const what = "a number from 1 to 9999";
    const std::string number = take_value(words, flag, what).value_or(std::to_string(usual));
    if (!std::regex_match(number, std::regex("[1-9][0-9]{0,3}")))
        throw std::runtime_error(flag + " takes " + what);
    return std::stoi(number);
}

int take_rounds(Words &words) {
    return take_number(words, "--rounds", 30);
}

void refuse_flags(const Words &words, const std::string &prefix, const std::string &mode) {
    for (const std::string &word : words)
        if (word.rfind(prefix, 0) == 0)
            throw std::runtime_error(std::string(mode).append(" does not take ").append(word));
}

// Google Benchmark 1.8 brought State::skipped, and a unit for --benchmark_min_time. It warns if the
// unit is missing, and earlier releases refuse one.
template <typename State, typename = void> constexpr bool wants_unit = false;
template <typename State>
constexpr bool wants_unit<State, std::void_t<decltype(&State::skipped)>> = true;

// Takes seconds with or without the unit, and gives them as this release likes them.
void respell_min_time(std::string &word) {
    const std::string flag = "--benchmark_min_time";
    if (word.rfind(flag + "=", 0) != 0)
        return;
    const std::string time = word.substr(flag.size() + 1);
    if (wants_unit<benchmark::State> && std::regex_match(time, std::regex("[0-9]{1,9}x")))
        return; // a count of iterations
    if (!std::regex_match(time, std::regex(R"(([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9])?s?)")))
        throw std::runtime_error(flag + " takes a number of seconds");
    if (word.back() == 's')
        word.pop_back();
    if (wants_unit<benchmark::State>)
        word += 's';
}

// Later releases also warn of randomized addresses, and have a function that restarts the program
// without them. Where that exists, it is a better match than this template.
template <typename = void> void MaybeReenterWithoutASLR(int /*argc*/, char ** /*argv*/) {}

// Our defaults go first, so that the user's flags override them.
void start_google_benchmark(const std::string &program, const Words &defaults, const Words &flags) {
    static Words words = {program}; // it keeps a pointer to the first
    words.insert(words.end(), defaults.begin(), defaults.end());
    words.insert(words.end(), flags.begin(), flags.end());
    std::vector<char *> argv;
    for (std::string &word : words) {
        respell_min_time(word);
        argv.push_back(word.data());
    }
    int argc = static_cast<int>(argv.size());
    // Left alone, it answers a bad value with its own help and a status of 0.
    benchmark::Initialize(&argc, argv.data(), [] {
        throw std::runtime_error("one of Google Benchmark's flags has a bad value; try --help");
    });
    if (argc > 1)
        throw std::runtime_error(std::string("unknown argument ") + argv[1] + "; try --help");
}

// These four return whether every result was right.

bool run_benchmarks(const std::string &program, const Words &flags) {
    start_google_benchmark(program, {"--benchmark_min_time=0.05"}, flags);
    for (Words rest = flags; const auto out = take_value(rest, "--benchmark_out", "a file");)
        if (!std::ofstream(*out, std::ios::app))
            throw std::runtime_error(*out + ": cannot write it: " + std::strerror(errno));
    bench::add_every_group();
    for (const auto &[key, value] : bench::describe_context())
        benchmark::AddCustomContext(key, value);
    if (benchmark::RunSpecifiedBenchmarks() == 0)
        throw std::runtime_error("nothing was run; --benchmark_list_tests prints the names");
    return !bench::any_result_was_wrong();
}

bool compare(const std::string &program, Words flags, const std::optional<std::string> &survey) {
    const int rounds = take_rounds(flags);
    for (const char *prefix : {"--benchmark_out", "--benchmark_list_tests",
                               "--benchmark_report_aggregates", "--benchmark_display_aggregates"})
        refuse_flags(flags, prefix, survey ? "--survey" : "--targets");
    if (survey)
        refuse_flags(flags, "--benchmark_filter", "--survey");
    start_google_benchmark(program,
                           {"--benchmark_min_time=0.001", "--benchmark_repetitions=3",
                            "--benchmark_enable_random_interleaving=true"},
                           flags);
    if (survey)
        return bench::write_survey(*survey, rounds) && !bench::any_result_was_wrong();
    bench::report_targets(benchmark::GetBenchmarkFilter(), rounds);
    return !bench::any_result_was_wrong();
}

bool sweep(Words flags) {
    const int rounds = take_rounds(flags);
    const auto filter = take_value(flags, "--benchmark_filter", "a regular expression");
    refuse_flags(flags, "", "--cliffs");
    bench::print_cliffs(bench::find_cliffs(filter.value_or(""), rounds));
    return !bench::any_result_was_wrong();
}

bool measure(const std::string &program, Words words) {
    if (take_flag(words, "--cliffs"))
        return sweep(words);
    const int usual_mebibytes = static_cast<int>(bench::arena_size() >> 20);
    bench::arena_size() = static_cast<size_t>(take_number(words, "--memory", usual_mebibytes))
                          << 20;
    const auto survey = take_value(words, "--survey", "the file to write");
    const bool compares = take_flag(words, "--targets") || survey;
    return compares ? compare(program, words, survey) : run_benchmarks(program, words);
}

int run(const std::string &program, Words words) {
    if (take_flag(words, "--help") || take_flag(words, "-h")) {
        std::cout << usage;
        return 0;
    }
    if (take_flag(words, "--version")) {
        std::cout << "gf2n-bench " << gf2n_version() << "\n";
        return 0;
    }
    if (const auto costs = take_value(words, "--costs", "the file to write")) {
        refuse_flags(words, "", "--costs");
        bench::write_cost_file(*costs);
        return 0;
    }

    if (measure(program, words))
        return 0;
    std::cerr << "gf2n-bench: a result was wrong\n";
    return 1;
}

} // namespace

int main(int argc, char **argv) {
    using namespace benchmark;
    MaybeReenterWithoutASLR(argc, argv);
    try {
        return run(argv[0], {argv + 1, argv + argc});
    } catch (const std::regex_error &) {
        std::cerr << "gf2n-bench: the filter is not a regular expression\n";
    } catch (const std::exception &error) {
        std::cerr << "gf2n-bench: " << error.what() << "\n";
    }
    return 2;
}
