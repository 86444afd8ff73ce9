// The AES example, on 4096 blocks.
#include "aes/aes.h"

#include <algorithm>
#include <numeric>

#include "harness.hpp"
#include "targets.hpp"

namespace bench {
namespace {

constexpr size_t blocks = 4096;

// The first block is that of FIPS-197's appendix C.1.
void time_aes(Timer &timer, bool decrypt) {
    const Bytes expected = {0x69, 0xc4, 0xe0, 0xd8, 0x6a, 0x7b, 0x04, 0x30,
                            0xd8, 0xcd, 0xb7, 0x80, 0x70, 0xb4, 0xc5, 0x5a};
    Bytes key(AES128_KEY_SIZE);
    Bytes plain = random_data(blocks * AES128_BLOCK_SIZE);
    Bytes cipher(plain.size());
    Bytes back(plain.size());
    std::iota(key.begin(), key.end(), 0);
    for (size_t i = 0; i < AES128_BLOCK_SIZE; i++)
        plain[i] = static_cast<uint8_t>(0x11 * i);

    aes128 aes;
    if (const gf2n_status status = aes128_open(&aes, key.data()); status != GF2N_OK)
        return timer.skip(gf2n_strerror(status));
    const std::function<void()> there = [&] {
        aes128_encrypt(&aes, cipher.data(), plain.data(), blocks);
    };
    const std::function<void()> and_back = [&] {
        aes128_decrypt(&aes, back.data(), cipher.data(), blocks);
    };
    there();
    and_back();
    timer.measure(blocks, plain.size(), decrypt ? and_back : there, [&] {
        return std::equal(expected.begin(), expected.end(), cipher.begin()) && back == plain;
    });
    aes128_close(&aes);
}

void add_benchmarks() {
    for (const bool decrypt : {false, true}) {
        const std::string name = decrypt ? "aes-decrypt/8/example" : "aes-encrypt/8/example";
        add(name, [=](Timer &timer) { time_aes(timer, decrypt); });
        add_cycle_target(name, 28, 1); // Kirillov's
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
