// GHASH and POLYVAL. Each message is its data, and then a block of lengths, as in both standards.
#include "hashes.hpp"

#include "harness.hpp"
#include "reference/hashes.h"
#include "targets.hpp"

namespace bench {
namespace {

bool is_hash_of(const Bytes &result, gf2n_hash_kind kind, const Bytes &key, const Bytes &data) {
    Bytes expected(16);
    reference_hash(kind, expected.data(), key.data(), data.data(), data.size());
    return result == expected;
}

void time_message(Timer &timer, gf2n_hash_kind kind, size_t size) {
    const Bytes key = random_data(16);
    const Bytes data = random_data(size + 16);
    Bytes acc(16);
    gf2n_hash hash;
    gf2n_hash_init(&hash, kind, key.data());
    const auto work = [&] {
        std::fill_n(acc.data(), 16, 0);
        gf2n_hash_update(&hash, acc.data(), data.data(), size);
        gf2n_hash_update(&hash, acc.data(), &data[size], 16);
    };
    timer.measure(size / 16, size, work, [&] { return is_hash_of(acc, kind, key, data); });
}

void time_init(Timer &timer, gf2n_hash_kind kind) {
    const Bytes key = random_data(16);
    gf2n_hash hash;
    timer.measure(
        1, key.size(), [&] { gf2n_hash_init(&hash, kind, key.data()); },
        [&] {
            const Bytes data = random_data(1024);
            Bytes acc(16);
            gf2n_hash_update(&hash, acc.data(), data.data(), data.size());
            return is_hash_of(acc, kind, key, data);
        });
}

void add_benchmarks() {
    for (const gf2n_hash_kind kind : {GF2N_HASH_GHASH, GF2N_HASH_POLYVAL}) {
        const std::string name = kind == GF2N_HASH_GHASH ? "ghash" : "polyval";
        add(name + "-init/128/auto", [=](Timer &timer) { time_init(timer, kind); });
        for (const HashLength &length : hash_lengths) {
            const std::string ours = name + length.suffix + "/128/auto";
            add(ours, [=](Timer &timer) { time_message(timer, kind, length.size); });
            add_targets(ours, std::string("ghash") + length.suffix + "/N/openssl-gmac",
                        {{128, length.target}});
        }
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
