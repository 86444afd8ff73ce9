#include "survey/tiers.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "harness.hpp"

namespace bench {
namespace {

const char *const compared =
    "(mul/(8|64|128|233)|encode-10\\+4-64k/(8|16|32|64|128))/(auto|portable)"
    "|encode-10\\+4-64k/8/isa-l";

// Writes nothing for a tier that is plain C, or that is known already.
void write_tier(FILE *out, const std::vector<Tier> &known, int rounds) {
    const std::string features = gf2n_cpu_features();
    if (features.empty() || std::any_of(known.begin(), known.end(), [&](const Tier &tier) {
            return tier.features == features;
        }))
        return;
    add_every_group();
    const Rates rates = measure_best_runs(features, names_matching(compared), rounds);
    std::fprintf(out, "%s\n%d\n", features.c_str(), any_result_was_wrong() ? 1 : 0);
    for (const auto &[name, rate] : rates)
        std::fprintf(out, "%s %g %g\n", name.c_str(), rate.items, rate.bytes);
}

Tier read_tier(FILE *in) {
    std::stringstream text;
    std::rewind(in);
    for (int c = std::fgetc(in); c != EOF; c = std::fgetc(in))
        text.put(static_cast<char>(c));
    Tier tier;
    std::getline(text, tier.features) >> tier.had_wrong_result;
    std::string name;
    for (Rate rate; text >> name >> rate.items >> rate.bytes;)
        tier.rates[name] = rate;
    return tier;
}

Tier measure_tier(const std::string &disabled, const std::vector<Tier> &known, int rounds) {
    const std::unique_ptr<FILE, int (*)(FILE *)> results(std::tmpfile(), std::fclose);
    const pid_t child = results ? fork() : -1;
    if (child == 0) {
        setenv("GF2N_DISABLE", disabled.c_str(), 1);
        write_tier(results.get(), known, rounds);
        _exit(std::fflush(results.get()) == 0 ? 0 : 1);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
        throw std::runtime_error("could not measure with GF2N_DISABLE=" + disabled);
    return read_tier(results.get());
}

} // namespace

std::vector<Tier> measure_tiers(int rounds) {
    const char *const by_user = std::getenv("GF2N_DISABLE");
    const std::string prefix = by_user != nullptr ? std::string(by_user) + "," : "";
    std::vector<Tier> tiers;
    std::istringstream settings(GF2N_TIER_SETTINGS);
    for (std::string disabled; std::getline(settings, disabled, '/');)
        if (Tier tier = measure_tier(prefix + disabled, tiers, rounds); !tier.features.empty())
            tiers.push_back(std::move(tier));
    return tiers;
}

} // namespace bench
