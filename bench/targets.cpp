#include "targets.hpp"

#include <map>

#include "harness.hpp"

namespace bench {

std::vector<Target> targets() {
    std::vector<Target> list;
    // One target for each degree, which takes the place of N in the names.
    const auto row = [&](const std::string &ours, const std::string &against,
                         const std::map<int, double> &ratios) {
        for (const auto &[degree, ratio] : ratios) {
            list.push_back({ours, against, ratio});
            for (std::string *name : {&list.back().ours, &list.back().against})
                if (const size_t at = name->find('N'); at != std::string::npos)
                    name->replace(at, 1, std::to_string(degree));
        }
    };
    row("mul/N/typed", "mul/N/gf-complete", {{32, 1.3}, {64, 1.0}, {128, 1.5}});
    row("mul/N/auto", "mul/N/gf-complete", {{32, 4}, {64, 2.5}, {128, 2.5}});
    row("inv/N/typed", "inv/N/gf-complete", {{32, 1.8}, {64, 1.8}, {128, 1.8}});
    row("inv/N/typed-vartime", "inv/N/gf-complete", {{32, 8}, {64, 8}, {128, 8}});
    row("inv/N/auto", "inv/N/gf-complete", {{32, 80}, {64, 80}, {128, 80}});
    row("horner/N/auto", "horner/N/openssl-gmac", {{128, 0.8}});

    const std::string encode = "encode-10+4-64k/N/auto";
    const std::string isal = "encode-10+4-64k/8/isa-l";
    row("scale-add/N/auto", "scale-add/N/gf-complete-carry-free", {{64, 1.7}, {128, 4}});
    row(encode, isal, {{8, 1.5}, {64, 0.7}});
    row(encode, "encode-10+4-64k/N/jerasure", {{16, 4}, {32, 4}});
    row(encode, "encode-10+4-64k/N/gf-complete-carry-free", {{64, 4}, {128, 6}});
    row(encode, "encode-10+4-64k/64/auto", {{48, 0.5}});
    row(encode, "encode-10+4-64k/128/auto", {{80, 0.5}, {96, 0.5}, {112, 0.5}});
    for (const std::string shape : {"4+2", "6+3", "8+1", "17+3", "13+7"})
        row("encode-" + shape + "-64k/N/auto", "encode-" + shape + "-64k/8/isa-l", {{8, 1}});
    row("encode-10+4-4k/N/auto", encode, {{64, 0.9}});
    row("encode-10+4-1024k/N/auto", encode, {{64, 0.9}});
    row("rebuild-10+4-64k/N/auto", encode, {{8, 0.9}, {32, 0.9}, {64, 0.9}, {128, 0.9}});
    row("plan-run-10+4-64k/N/auto", encode, {{8, 0.9}});
    row("correct-clean-10+4-64k/N/auto", "verify-10+4-64k/N/auto", {{8, 0.5}, {64, 0.5}});
    row("correct-shard-10+4-64k/N/auto", "verify-10+4-64k/N/auto", {{8, 0.15}, {64, 0.15}});

    for (const char *ours : {"mul/N/comb", "mul/N/gf16-log"}) {
        row(ours, "mul/N/gf-complete-split", {{64, 1}});
        for (const std::string mode : {"group", "composite-log", "composite-clmul"})
            row(ours, "mul/N/gf-complete-" + mode, {{64, 1}, {128, 1}});
    }
    for (const subject *s : default_fields())
        if (s->ref.degree >= 32)
            row("mul/N/portable", "mul/N/comb", {{s->ref.degree, 0.8}});
    return list;
}

} // namespace bench
