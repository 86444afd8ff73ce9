// The targets of the built-in fields, whose two sides are timed in different files.
#include <array>

#include "harness.hpp"
#include "targets.hpp"

namespace bench {
namespace {

void add_curve_field_targets() {
    for (const unsigned n : {127U, 163U, 193U, 233U, 239U, 283U, 409U, 571U}) {
        add_targets("mul/N/typed", "mul/N/openssl", {{n, 4}});
        add_targets("inv/N/typed-vartime", "inv/N/ntl", {{n, 6}});
        if (n > 127) {
            add_targets("sqrt/N/typed", "mul/N/typed", {{n, 0.25}});
            add_targets("solve-quadratic/N/typed", "inv/N/typed", {{n, 4}});
        }
    }
    // Maitin-Shepard's cycles on Haswell, of which ours may take 1.25 times.
    const std::map<unsigned, std::array<double, 3>> haswell = {
        {127, {23, 1397, 465}},   {163, {46, 4742, 1206}},  {193, {45, 4673, 1190}},
        {233, {45, 6598, 1506}},  {239, {54, 8741, 1783}},  {283, {59, 9174, 2317}},
        {409, {96, 14375, 3631}}, {571, {175, 26063, 6962}}};
    for (const auto &[n, cycles] : haswell) {
        const std::string typed = "-latency/" + std::to_string(n) + "/typed";
        add_cycle_target("mul" + typed, cycles[0], (n + 7) / 8, 0.8);
        add_cycle_target("inv" + typed, cycles[1], (n + 7) / 8, 0.8);
        add_cycle_target("inv" + typed + "-vartime", cycles[2], (n + 7) / 8, 0.8);
    }
}

void add_small_field_targets() {
    add_targets("mul/N/typed", "mul/N/gf-complete", {{32, 1.3}, {64, 1.0}, {128, 1.5}});
    add_targets("mul/N/inline", "mul/N/typed", {{64, 2}, {128, 2}});
    add_targets("mul/N/auto", "mul/N/gf-complete", {{32, 4}, {64, 2.5}, {128, 2.5}});
    add_targets("inv/N/typed", "inv/N/gf-complete", {{32, 1.8}, {64, 1.8}, {128, 1.8}});
    add_targets("inv/N/typed-vartime", "inv/N/gf-complete", {{32, 8}, {64, 8}, {128, 8}});
    add_targets("inv/N/auto", "inv/N/gf-complete", {{32, 80}, {64, 80}, {128, 80}});
    add_targets("horner/N/auto", "horner/N/openssl-gmac", {{128, 0.8}});
    add_targets("scale-add/N/auto", "scale-add/N/gf-complete-carry-free", {{64, 1.7}, {128, 4}});

    for (const char *ours : {"mul/N/comb", "mul/N/gf16-log"}) {
        add_targets(ours, "mul/N/gf-complete-split", {{64, 1}});
        for (const std::string mode : {"group", "composite-log", "composite-clmul"})
            add_targets(ours, "mul/N/gf-complete-" + mode, {{64, 1}, {128, 1}});
    }
    for (const subject *s : default_fields())
        if (s->ref.degree >= 32)
            add_targets("mul/N/portable", "mul/N/comb", {{s->ref.degree, 0.8}});
}

// Against the next larger field.
void add_faest_field_targets() {
    add_targets("mul/192/auto", "mul/N/auto", {{193, 1}});
    add_targets("mul/256/auto", "mul/N/auto", {{283, 1}});
}

const Group faest_fields(add_faest_field_targets);
const Group small_fields(add_small_field_targets);
const Group curve_fields(add_curve_field_targets);

} // namespace
} // namespace bench
