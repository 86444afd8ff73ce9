#include "survey/verdicts.hpp"

#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "clock.hpp"
#include "harness.hpp"

namespace bench {

std::vector<Target> targets_matching(const std::string &filter) {
    std::vector<Target> chosen;
    for (const Target &target : targets())
        if (holds_match(target.ours, filter))
            chosen.push_back(target);
    if (chosen.empty())
        throw std::runtime_error("no target matches " + filter);
    return chosen;
}

std::set<std::string> names_of(const std::vector<Target> &targets) {
    std::set<std::string> names;
    for (const Target &target : targets)
        if (registered_names().count(target.ours) != 0 &&
            registered_names().count(target.against) != 0)
            names.insert({target.ours, target.against});
    return names;
}

std::vector<Verdict> judge(const std::vector<Target> &targets, const Rates &rates) {
    const auto speed = [&](const std::string &name) {
        return rates.count(name) != 0 ? rates.at(name).bytes : 0;
    };
    std::vector<Verdict> verdicts;
    for (const Target &target : targets) {
        const std::string against = target.against == clock_benchmark
                                        ? std::to_string(std::lround(target.cycles)) + " cycles"
                                        : target.against;
        verdicts.push_back({target.ours, against, peer_of(target.against), speed(target.ours),
                            speed(target.against) * target.bytes / target.cycles, target.ratio});
    }
    return verdicts;
}

void print_verdicts(const std::vector<Verdict> &verdicts) {
    std::printf("%-36s %8s  %-43s %8s %8s %7s\n", "ours", "MB/s", "against", "MB/s", "ratio",
                "target");
    for (const Verdict &v : verdicts) {
        if (v.is_measured())
            std::printf("%-36s %8.1f  %-43s %8.1f %8.2f %7.2f  %s%s\n", v.ours.c_str(),
                        v.our_speed / 1e6, v.against.c_str(), v.their_speed / 1e6, v.ratio(),
                        v.target, v.ratio() >= v.target ? "met" : "MISSED",
                        v.peer.empty() ? "" : (" (" + v.peer + ")").c_str());
        else
            std::printf("%-36s %8s  %-43s %8s %8s %7.2f  not measured\n", v.ours.c_str(), "-",
                        v.against.c_str(), "-", "-", v.target);
    }
}

} // namespace bench
