// Each stage of the Reed-Solomon decoder alone, on blocks with as many errors as can be mended.
#include "reed_solomon.hpp"
#include "targets.hpp"

extern "C" {
#include "rs/code.h"
}

namespace bench {
namespace {

enum Stage { syndromes, locator, roots, values, stage_count };

// Kirillov's cycles a block, for RS(255,223) and RS(255,239).
constexpr struct {
    const char *name;
    double cycles[2];
} stages[stage_count] = {{"syndromes", {11646, 5877}},
                         {"locator", {2214, 2772}},
                         {"roots", {7416, 4464}},
                         {"values", {1314, 729}}};

struct alignas(GF2N_RS_ALIGNMENT) Decoding : gf2n_rs_decoding {};

void run(int stage, const gf2n_rs *rs, const Bytes &received, Array<Decoding> &decodings) {
    for (size_t i = 0; i < decodings.size(); i++) {
        gf2n_rs_decoding *d = &decodings[i];
        if (stage == syndromes)
            gf2n_rs_find_syndromes(rs, d, &received[i * block_length], block_length);
        else if (stage == locator)
            gf2n_rs_find_locator(rs, d, block_length, nullptr, 0);
        else if (stage == roots)
            gf2n_rs_find_roots(rs, d, block_length);
        else
            gf2n_rs_find_errors(rs, d);
    }
}

// The check runs the later stages on what this one left.
void time_stage(Timer &timer, BlockCode code, int stage) {
    const OurCode ours(code);
    const Blocks blocks(code, code.parity / 2);
    Array<Decoding> decodings(Blocks::count);
    const auto run_stages = [&](int first, int end) {
        for (int s = first; s < end; s++)
            run(s, ours.rs.get(), blocks.received, decodings);
    };
    run_stages(0, stage);
    timer.measure(
        Blocks::count, blocks.sent.size(), [&] { run_stages(stage, stage + 1); },
        [&] {
            run_stages(stage + 1, stage_count);
            Bytes mended = blocks.received;
            for (size_t i = 0; i < decodings.size(); i++)
                for (size_t e = 0; e < decodings[i].key.degree; e++)
                    mended[(i + 1) * block_length - 1 - decodings[i].roots[e]] ^=
                        decodings[i].errors[e];
            return mended == blocks.sent;
        });
}

void add_benchmarks() {
    for (const size_t column : {0U, 1U}) {
        const BlockCode code = column == 0 ? ccsds_code : dvb_code;
        for (int stage = 0; stage < stage_count; stage++) {
            const std::string name = code.name(stages[stage].name, "auto");
            add(name, [=](Timer &timer) { time_stage(timer, code, stage); });
            add_cycle_target(name, stages[stage].cycles[column], block_length);
        }
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
