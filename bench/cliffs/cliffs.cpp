// There are too many lengths to time each with care. A quick pass ranks them, and the worst are
// then timed again by turns with their yardsticks. Only those times are reported.
#include "cliffs/cliffs.hpp"

#include <algorithm>
#include <cstdio>
#include <map>

#include "cliffs/array_calls.hpp"
#include "opened.hpp"
#include "survey/best_runs.hpp"

namespace bench {
namespace {

constexpr size_t longest_short_array = 300;
constexpr size_t long_arrays[] = {511, 512, 1000, 1024, 2047, 4096, 10000};
constexpr double batch_seconds = 3e-6; // a hundred readings of the clock
constexpr size_t most_suspects = 12;

using Point = std::pair<Call, size_t>; // and a length

struct Comparison {
    Point ours, yardstick;
};

// The best time of one point so far.
struct Timing {
    double seconds = 1;

    // The first batch is a single call, which warms the caches and sizes the next batch.
    void improve(ArrayCalls &calls, Point point) {
        const auto repeats = 1 + static_cast<size_t>(batch_seconds / std::max(seconds, 1e-9));
        seconds = std::min(seconds, calls.seconds(point.first, point.second, repeats));
    }
};

// Worst first. The passes are apart in time, so that one disturbance spoils only one of them.
std::vector<Cliff> rank(ArrayCalls &calls, std::vector<Comparison> &comparisons, int passes) {
    std::map<Point, Timing> timings;
    for (const Comparison &c : comparisons)
        timings.insert({{c.ours, {}}, {c.yardstick, {}}});
    for (int pass = 0; pass < passes; pass++)
        for (auto &[point, timing] : timings)
            timing.improve(calls, point);
    const auto estimate = [&](const Comparison &c) {
        return Cliff{name_of(c.ours.first), c.ours.second, timings[c.ours].seconds,
                     timings[c.yardstick].seconds};
    };
    std::sort(comparisons.begin(), comparisons.end(),
              [&](auto &a, auto &b) { return estimate(a).ratio() > estimate(b).ratio(); });
    std::vector<Cliff> estimates(comparisons.size());
    std::transform(comparisons.begin(), comparisons.end(), estimates.begin(), estimate);
    return estimates;
}

bool is_worse(const Cliff &a, const Cliff &b) {
    return a.ratio() > b.ratio();
}

// The median of three trials, in each of which both sides count with their best run.
Cliff confirm(ArrayCalls &calls, const Comparison &c, int rounds) {
    std::vector<Cliff> trials;
    while (trials.size() < 3) {
        Timing ours;
        Timing yardstick;
        for (int run = 0; run < 2 + rounds / 3; run++) {
            ours.improve(calls, c.ours);
            yardstick.improve(calls, c.yardstick);
        }
        trials.push_back({name_of(c.ours.first), c.ours.second, ours.seconds, yardstick.seconds});
    }
    std::sort(trials.begin(), trials.end(), is_worse);
    return trials[1];
}

Cliff worst_of(ArrayCalls &calls, std::vector<Comparison> comparisons, int rounds) {
    const std::vector<Cliff> estimates = rank(calls, comparisons, 2 + rounds / 10);
    Cliff worst = confirm(calls, comparisons[0], rounds);
    size_t place = 0;
    for (size_t i = 1; i < most_suspects && is_worse(estimates[i], worst); i++) {
        if (Cliff suspect = confirm(calls, comparisons[i], rounds); is_worse(suspect, worst)) {
            worst = std::move(suspect);
            place = i;
        }
    }
    for (const auto &[call, length] : {comparisons[place].ours, comparisons[place].yardstick})
        if (!calls.is_right(call, length))
            note_wrong_result();
    return worst;
}

Cliff worst_short_array(ArrayCalls &calls, Call call, int rounds) {
    std::vector<Comparison> comparisons;
    for (size_t length = 1; length <= longest_short_array; length++)
        if (length % 64 != 0)
            comparisons.push_back({{call, length}, {call, (length + 63) / 64 * 64}});
    return worst_of(calls, comparisons, rounds);
}

Cliff worst_scale_add(ArrayCalls &calls, int rounds) {
    std::vector<Comparison> comparisons;
    const auto compare = [&](size_t length) {
        comparisons.push_back({{Call::scale_add, length}, {Call::mul_then_add, length}});
    };
    for (size_t length = 1; length <= longest_short_array; length++)
        compare(length);
    std::for_each(std::begin(long_arrays), std::end(long_arrays), compare);
    return worst_of(calls, comparisons, rounds);
}

FieldCliffs sweep(const std::string &name, const gf2n_field *field, int rounds) {
    ArrayCalls calls(field, *std::rbegin(long_arrays));
    FieldCliffs found{name, {}, worst_scale_add(calls, rounds)};
    for (int call = 0; call < static_cast<int>(Call::mul_then_add); call++)
        found.short_arrays.push_back(worst_short_array(calls, static_cast<Call>(call), rounds));
    std::sort(found.short_arrays.begin(), found.short_arrays.end(), is_worse);
    return found;
}

void print(const Cliff &cliff, double target) {
    std::printf(" %-9s %6zu %9.1f %9.1f %6.2f  %-6s", cliff.call.c_str(), cliff.length,
                cliff.seconds * 1e9, cliff.yardstick_seconds * 1e9, cliff.ratio(),
                cliff.ratio() <= target ? "met" : "MISSED");
}

} // namespace

std::vector<FieldCliffs> find_cliffs(const std::string &filter, int rounds) {
    std::vector<std::pair<std::string, const gf2n_field *>> fields;
    const auto consider = [&](const std::string &name, const gf2n_field *field) {
        if (holds_match(name, filter))
            fields.emplace_back(name, field);
    };
    const Field gf16 = open_field(4, Kind::sparse, GF2N_BACKEND_AUTO); // which is no subject
    consider("4-sparse", gf16.get());
    for (const subject *s : subjects())
        if (const std::string name = s->name; gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO)
            consider(name.substr(0, name.find('/')), s->field);
    if (fields.empty())
        throw std::runtime_error("no field matches " + filter);

    std::vector<FieldCliffs> found;
    const int total = static_cast<int>(fields.size());
    for (const auto &[name, field] : fields) {
        show_progress("the cliffs", static_cast<int>(found.size()), total);
        found.push_back(sweep(name, field, rounds));
    }
    show_progress("the cliffs", total, total);
    return found;
}

void print_cliffs(const std::vector<FieldCliffs> &fields) {
    std::printf(
        "The worst time of a call, in nanoseconds, beside that of the next multiple of 64 "
        "elements\n(target: at most %g times), and of scale_add beside mul and then add (at "
        "most %g).\n\n",
        short_array_target, scale_add_target);
    std::printf("%-14s %-9s %6s %9s %9s %6s %7s %-9s %6s %9s %9s %6s\n", "field", "call", "length",
                "time", "next 64", "ratio", "", "call", "length", "time", "mul+add", "ratio");
    for (const FieldCliffs &found : fields) {
        for (const Cliff &cliff : found.short_arrays) {
            const bool is_first = &cliff == found.short_arrays.data();
            if (!is_first && cliff.ratio() <= short_array_target)
                break;
            std::printf("%-14s", is_first ? found.field.c_str() : "");
            print(cliff, short_array_target);
            if (is_first)
                print(found.scale_add, scale_add_target);
            std::printf("\n");
        }
    }
}

} // namespace bench
