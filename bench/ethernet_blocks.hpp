// Ethernet's RS(544,514) over GF(2^10), for our benchmarks and libfec's.
#pragma once

#include <algorithm>

#include "harness.hpp"

namespace bench::ethernet {

constexpr unsigned degree = 10;
constexpr unsigned modulus = 0x409;
constexpr unsigned length = 544;
constexpr unsigned parity = 30;
constexpr size_t block_count = 256;

// Codewords that we made, one after another, and what a work starts from.
struct Blocks {
    explicit Blocks(const std::string &work);

    std::vector<uint16_t> sent, received;
};

// Adds the works of add_block_benchmarks. Both functions take a block of the coder's own symbols,
// and return whether they succeeded.
template <typename Symbol, typename Encode, typename Decode>
void add_works(const std::string &implementation, Encode encode, Decode decode) {
    for (const std::string work : {"encode", "clean", "mend"}) {
        const auto body = [=](Timer &timer) {
            const Blocks blocks(work);
            const Array<Symbol> received(blocks.received.begin(), blocks.received.end());
            const bool encodes = work == "encode";
            const bool mends = work == "mend";
            Array<Symbol> data = received;
            size_t successes = 0;
            timer.measure(
                block_count, data.size() * degree / 8,
                [&] {
                    for (size_t at = 0; at < data.size(); at += length) {
                        if (mends)
                            std::copy_n(&received[at], length, &data[at]);
                        successes += encodes ? encode(&data[at]) : decode(&data[at]);
                    }
                },
                [&] {
                    return successes == block_count &&
                           std::equal(data.begin(), data.end(), blocks.sent.begin());
                });
        };
        add(("rs514-" + work).append("/10/").append(implementation), body);
    }
}

} // namespace bench::ethernet
