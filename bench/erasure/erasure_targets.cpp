// The targets of erasure codes, but for those against the multipliers' bounds.
#include "harness.hpp"
#include "targets.hpp"

namespace bench {
namespace {

// ISA-L has only GF(2^8), so our larger fields race that too.
void against_isal(const std::string &work, const std::map<unsigned, double> &ratios) {
    add_targets(work + "/N/auto", work + "/8/isa-l", ratios);
}

void add_isal_targets() {
    against_isal("encode-10+4-memory", {{8, 1.25}, {16, 1.15}, {32, 1.15}, {64, 1.15}, {128, 0.7}});
    for (const std::string shape : {"4+2", "13+7"})
        against_isal("encode-" + shape + "-memory", {{8, 1.25}});
    for (const char *work : {"encode-10+4-memory-unaligned", "plan-run-10+4-memory"})
        against_isal(work, {{8, 1.25}, {16, 1.15}, {32, 1.15}, {64, 1.15}});
    for (const std::string shape : {"10+4", "4+2", "6+3", "13+7"})
        against_isal("encode-" + shape + "-64k", {{8, 1.1}});
    for (const std::string size : {"64k", "256k", "1024k", "4096k", "memory"})
        against_isal("encode-10+4-" + size + "-read", {{8, 1}});
    against_isal("encode-10+4-64", {{8, 0.8}});
    for (const std::string size : {"256", "410", "1408"})
        against_isal("encode-10+4-" + size, {{8, 1}});
    for (const std::string size : {"410", "4k"})
        against_isal("update-10+4-" + size, {{8, 1}});
}

void add_other_targets() {
    const std::string encode = "encode-10+4-64k/N/auto";
    add_targets(encode, "encode-10+4-64k/N/jerasure", {{16, 4}, {32, 4}});
    add_targets(encode, "encode-10+4-64k/N/gf-complete-carry-free", {{64, 4}, {128, 6}});
    add_targets(encode, "encode-10+4-64k/64/auto", {{48, 0.5}});
    add_targets(encode, "encode-10+4-64k/128/auto", {{80, 0.5}, {96, 0.5}, {112, 0.5}});
    add_targets("encode-10+4-4k/N/auto", encode, {{64, 0.9}});
    add_targets("encode-10+4-1024k/N/auto", encode, {{64, 0.9}});
    add_targets("rebuild-10+4-64k/N/auto", encode, {{8, 0.9}, {32, 0.9}, {64, 0.9}, {128, 0.9}});
    add_targets("plan-run-10+4-64k/N/auto", encode, {{8, 0.9}});
    add_targets("correct-clean-10+4-64k/N/auto", "verify-10+4-64k/N/auto", {{8, 0.5}, {64, 0.5}});
    add_targets("correct-shard-10+4-64k/N/auto", "verify-10+4-64k/N/auto", {{8, 0.15}, {64, 0.15}});
}

const Group isal_targets(add_isal_targets);
const Group other_targets(add_other_targets);

} // namespace
} // namespace bench
