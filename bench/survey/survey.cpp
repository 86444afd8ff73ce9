#include "survey/survey.hpp"

#include <algorithm>
#include <iostream>

#include "cliffs/cliffs.hpp"
#include "context.hpp"
#include "harness.hpp"
#include "output_file.hpp"
#include "survey/frontier.hpp"
#include "survey/json.hpp"
#include "survey/tiers.hpp"
#include "survey/verdicts.hpp"

namespace bench {
namespace {

// The large-field paper's figures.
const char *const by_backend =
    "(mul|div)/(32|48|64|80|96|112|128)/(auto|portable|comb|split|gf8-full|gf8-log|gf16-log)";

// Koc and Acar's Table 5, and Barsoum and Hasan's Table 3.
const char *const by_method = "pow/(64|256|1024|2048)-dense/(auto|montgomery|comb)"
                              "|mul/(173|233|419)-normal/.*";

// These have no target, and join the run that holds their peers.
const char *const beside_targets = "encode-10\\+4-64k/[0-9]+/(auto|jerasure|gf-complete.*)"
                                   "|wide-encode-.*-64/.*|wide-.*-1k/16/leopard";

void print(const std::vector<Verdict> &verdicts) {
    const Context context = describe_context();
    std::cout << "libgf2n " << context.at("gf2n_version") << ", built by "
              << context.at("gf2n_compiler") << "\n"
              << context.at("gf2n_cpu") << ", using: " << context.at("gf2n_cpu_features") << "\n"
              << "From memory means " << context.at("gf2n_memory")
              << " of stripes, used in turn\n\n";
    print_verdicts(verdicts);
}

// In the form that Google Benchmark gives them.
Json to_json(const Rates &rates) {
    std::vector<Json> list;
    for (const auto &[name, rate] : rates)
        list.push_back(Json::object(
            {{"name", name}, {"items_per_second", rate.items}, {"bytes_per_second", rate.bytes}}));
    return Json::array(list);
}

Json to_json(const Verdict &v) {
    return Json::object({{"name", v.ours},
                         {"against", v.against},
                         {"peer", v.peer},
                         {"ratio", v.is_measured() ? Json(v.ratio()) : Json::null()},
                         {"target", v.target}});
}

Json to_json(const Tier &tier) {
    return Json::object({{"features", tier.features}, {"benchmarks", to_json(tier.rates)}});
}

Json to_json(const Inversion &inversion) {
    return Json::object(
        {{"bytes", static_cast<double>(inversion.bytes)}, {"cycles", inversion.cycles}});
}

Json to_json(const Cliff &cliff, double target) {
    return Json::object({{"call", cliff.call},
                         {"length", static_cast<double>(cliff.length)},
                         {"ratio", cliff.ratio()},
                         {"target", target}});
}

Json to_json(const FieldCliffs &found) {
    return Json::object({{"field", found.field},
                         {"short_array", to_json(found.short_arrays[0], short_array_target)},
                         {"scale_add", to_json(found.scale_add, scale_add_target)}});
}

Json to_json(const Frontier &frontier);

template <typename T> Json list_to_json(const std::vector<T> &values) {
    std::vector<Json> list;
    list.reserve(values.size());
    for (const T &value : values)
        list.push_back(to_json(value));
    return Json::array(list);
}

Json to_json(const Frontier &frontier) {
    return Json::object({{"degree", frontier.degree},
                         {"planned", list_to_json(frontier.planned)},
                         {"measured", list_to_json(frontier.measured)}});
}

Json to_json(const Context &context) {
    return Json::object({context.begin(), context.end()});
}

} // namespace

void report_targets(const std::string &filter, int rounds) {
    add_every_group();
    const std::vector<Target> chosen = targets_matching(filter);
    print(judge(chosen, measure_best_runs("the targets", names_of(chosen), rounds)));
}

bool write_survey(const std::string &path, int rounds) {
    check_replaceable(path);
    const int fewer_rounds = (rounds + 2) / 3; // for what has no target
    const std::vector<Tier> tiers = measure_tiers(fewer_rounds);

    add_every_group();
    std::set<std::string> names = names_of(targets());
    names.merge(names_matching(beside_targets));
    Rates rates = measure_best_runs("the targets", names, rounds);
    const std::vector<Verdict> verdicts = judge(targets(), rates);
    // Where both runs have a benchmark, a plot gets the figure that was measured beside the rest.
    for (const char *pattern : {by_backend, by_method})
        for (const auto &[name, rate] :
             measure_best_runs("the backends", names_matching(pattern), fewer_rounds))
            rates[name] = rate;
    const std::vector<Frontier> frontiers = measure_frontiers(fewer_rounds);
    const std::vector<FieldCliffs> cliffs = find_cliffs("", rounds);

    print_cliffs(cliffs);
    std::cout << "\n";
    print(verdicts);
    const Json survey = Json::object({{"context", to_json(describe_context())},
                                      {"benchmarks", to_json(rates)},
                                      {"targets", list_to_json(verdicts)},
                                      {"cliffs", list_to_json(cliffs)},
                                      {"tiers", list_to_json(tiers)},
                                      {"frontiers", list_to_json(frontiers)}});
    replace_file(path, survey.text() + "\n");
    return std::none_of(tiers.begin(), tiers.end(),
                        [](const Tier &tier) { return tier.had_wrong_result; });
}

} // namespace bench
