// libfec's Reed-Solomon blocks: the general functions, and those that are fixed to CCSDS's code.
extern "C" {
#include <fec.h>
}

#include "ethernet_blocks.hpp"
#include "reed_solomon.hpp"

namespace bench {
namespace {

void add_general(BlockCode code) {
    const std::shared_ptr<void> rs(
        init_rs_char(8, static_cast<int>(code.modulus), static_cast<int>(code.first_root),
                     static_cast<int>(code.step), static_cast<int>(code.parity), 0),
        free_rs_char);
    add_block_benchmarks(
        code, "libfec",
        [=](uint8_t *block) {
            encode_rs_char(rs.get(), block, block + block_length - code.parity);
            return true;
        },
        [=](uint8_t *block) { return decode_rs_char(rs.get(), block, nullptr, 0) >= 0; });
}

void add_ethernet() {
    using namespace ethernet;
    const std::shared_ptr<void> rs(
        init_rs_int(degree, modulus, 0, 1, parity, (1 << degree) - 1 - length), free_rs_int);
    add_works<unsigned>(
        "libfec",
        [=](unsigned *block) {
            encode_rs_int(rs.get(), block, block + length - parity);
            return true;
        },
        [=](unsigned *block) { return decode_rs_int(rs.get(), block, nullptr, 0) >= 0; });
}

void add_benchmarks() {
    peers()["libfec"] = "libfec " FEC_RELEASE;
    add_general(ccsds_code);
    add_general(dvb_code);
    add_ethernet();
    add_block_benchmarks(
        ccsds_code, "libfec-fixed",
        [](uint8_t *block) {
            encode_rs_8(block, block + block_length - ccsds_code.parity, 0);
            return true;
        },
        [](uint8_t *block) { return decode_rs_8(block, nullptr, 0, 0) >= 0; });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
