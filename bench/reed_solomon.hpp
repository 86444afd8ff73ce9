// The blocks and the check that every Reed-Solomon benchmark shares, ours and libfec's.
#pragma once

#include <memory>

#include "harness.hpp"

namespace bench {

constexpr size_t block_length = 255;

struct BlockCode {
    unsigned modulus, parity, first_root, step;

    // Such as rs223-encode/8/auto.
    [[nodiscard]] std::string name(const std::string &work,
                                   const std::string &implementation) const {
        return "rs" + std::to_string(block_length - parity) + "-" + work + "/8/" + implementation;
    }
};

constexpr BlockCode ccsds_code{0x187, 32, 112, 11};
constexpr BlockCode dvb_code{0x11D, 16, 0, 1};

struct OurCode {
    explicit OurCode(BlockCode code, gf2n_backend backend = GF2N_BACKEND_AUTO);

    std::shared_ptr<gf2n_field> field;
    std::shared_ptr<gf2n_rs> rs;
};

// Random codewords, one after the other, and the same with errors at random positions.
struct Blocks {
    static constexpr size_t count = 1024; // too many for a branch predictor to learn

    Blocks(BlockCode code, size_t errors);

    Bytes sent, received;
};

// Returns whether it succeeded.
using BlockWork = std::function<bool(uint8_t *block)>;

// Adds "encode"; "clean", which decodes codewords; and "mend", which decodes as many errors as the
// code allows.
void add_block_benchmarks(BlockCode code, const std::string &implementation,
                          const BlockWork &encode, const BlockWork &decode);

} // namespace bench
