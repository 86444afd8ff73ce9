// Reed-Solomon blocks, one call for each.
#include "reed_solomon.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "reference/random.h"
#include "targets.hpp"

namespace bench {

OurCode::OurCode(BlockCode code, gf2n_backend backend) {
    std::ostringstream modulus;
    modulus << "0x" << std::hex << code.modulus;
    gf2n_field *new_field = nullptr;
    gf2n_rs *new_rs = nullptr;
    gf2n_status status = gf2n_field_new_modulus(&new_field, modulus.str().c_str(), backend);
    if (status == GF2N_OK)
        status = gf2n_rs_new(&new_rs, new_field, code.parity, code.first_root, code.step);
    field.reset(new_field, gf2n_field_free);
    rs.reset(new_rs, gf2n_rs_free);
    if (status != GF2N_OK)
        throw std::runtime_error(modulus.str() + ": " + gf2n_strerror(status));
}

// The codewords are ours, so libfec's benchmarks also show that the two libraries agree.
Blocks::Blocks(BlockCode code, size_t errors) : sent(random_data(count * block_length)) {
    const OurCode ours(code, GF2N_BACKEND_PORTABLE);
    for (size_t at = 0; at < sent.size(); at += block_length)
        gf2n_rs_encode(ours.rs.get(), &sent[at], block_length);
    received = sent;
    for (size_t at = 0; at < sent.size(); at += block_length) {
        for (size_t made = 0; made < errors;) {
            const size_t position = at + random_below(block_length);
            if (received[position] != sent[position])
                continue;
            received[position] ^= static_cast<uint8_t>(1 + random_below(255));
            made++;
        }
    }
}

namespace {

// Decoding undoes the damage, so both sides then pay for a fresh copy each time.
void time_blocks(Timer &timer, const Blocks &blocks, bool copy, const BlockWork &work) {
    Bytes data = blocks.received;
    size_t successes = 0;
    timer.measure(
        Blocks::count, data.size(),
        [&] {
            for (size_t at = 0; at < data.size(); at += block_length) {
                if (copy)
                    std::copy_n(&blocks.received[at], block_length, &data[at]);
                successes += work(&data[at]) ? 1 : 0;
            }
        },
        [&] { return successes == Blocks::count && data == blocks.sent; });
}

void add_ours(BlockCode code, gf2n_backend backend) {
    const OurCode ours(code, backend);
    add_block_benchmarks(
        code, gf2n_backend_name(backend),
        [=](uint8_t *block) {
            return gf2n_rs_encode(ours.rs.get(), block, block_length) == GF2N_OK;
        },
        [=](uint8_t *block) {
            return gf2n_rs_decode(ours.rs.get(), block, block_length, nullptr, 0, nullptr,
                                  nullptr) == GF2N_OK;
        });
}

void add_benchmarks() {
    for (const BlockCode code : {ccsds_code, dvb_code})
        for (const gf2n_backend backend : {GF2N_BACKEND_AUTO, GF2N_BACKEND_PORTABLE})
            add_ours(code, backend);

    for (const char *peer : {"libfec", "libfec-fixed"})
        for (const auto &[work, ratio] : {std::pair{"encode", 30}, {"clean", 30}, {"mend", 20}})
            add_targets(ccsds_code.name(work, "auto"), ccsds_code.name(work, peer), {{8, ratio}});
    // Kirillov's cycles a block.
    add_cycle_target(dvb_code.name("mend", "auto"), 15174, block_length);
}

const Group group(add_benchmarks);

} // namespace

void add_block_benchmarks(BlockCode code, const std::string &implementation,
                          const BlockWork &encode, const BlockWork &decode) {
    add(code.name("encode", implementation), [=](Timer &timer) {
        Blocks blocks(code, 0);
        for (size_t end = block_length; end <= blocks.received.size(); end += block_length)
            std::fill_n(&blocks.received[end - code.parity], code.parity, 0);
        time_blocks(timer, blocks, false, encode);
    });
    add(code.name("clean", implementation),
        [=](Timer &timer) { time_blocks(timer, Blocks(code, 0), false, decode); });
    add(code.name("mend", implementation),
        [=](Timer &timer) { time_blocks(timer, Blocks(code, code.parity / 2), true, decode); });
}

} // namespace bench
