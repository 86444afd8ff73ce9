#include "ethernet_blocks.hpp"

#include <memory>

#include "reference/random.h"
#include "targets.hpp"

namespace bench::ethernet {
namespace {

struct Code {
    Code() {
        if (gf2n_field_new_modulus(&field, "0x409", GF2N_BACKEND_AUTO) != GF2N_OK ||
            gf2n_rs16_new(&rs, field, parity, 0, 1) != GF2N_OK)
            throw std::bad_alloc();
    }
    Code(const Code &) = delete;
    Code &operator=(const Code &) = delete;
    ~Code() {
        gf2n_rs16_free(rs);
        gf2n_field_free(field);
    }

    gf2n_field *field = nullptr;
    gf2n_rs16 *rs = nullptr;
};

void add_benchmarks() {
    const auto code = std::make_shared<Code>();
    add_works<uint16_t>(
        "auto",
        [=](uint16_t *block) { return gf2n_rs16_encode(code->rs, block, length) == GF2N_OK; },
        [=](uint16_t *block) {
            return gf2n_rs16_decode(code->rs, block, length, nullptr, 0, nullptr, nullptr) ==
                   GF2N_OK;
        });
    for (const auto &[work, ratio] : {std::pair{"encode", 10}, {"clean", 10}, {"mend", 5}}) {
        const std::string name = std::string("rs514-") + work;
        add_targets(name + "/N/auto", name + "/N/libfec", {{degree, ratio}});
    }
}

const Group group(add_benchmarks);

} // namespace

Blocks::Blocks(const std::string &work) : sent(block_count * length) {
    const Code code;
    std::generate(sent.begin(), sent.end(), [] { return random_below(1 << degree); });
    for (size_t at = 0; at < sent.size(); at += length)
        gf2n_rs16_encode(code.rs, &sent[at], length);
    received = sent;
    for (size_t at = 0; at < sent.size(); at += length) {
        if (work == "encode")
            std::fill_n(&received[at + length - parity], parity, 0);
        for (size_t made = 0; work == "mend" && made < parity / 2;) {
            const size_t position = at + random_below(length);
            if (received[position] != sent[position])
                continue;
            received[position] ^= static_cast<uint16_t>(1 + random_below((1 << degree) - 1));
            made++;
        }
    }
}

} // namespace bench::ethernet
