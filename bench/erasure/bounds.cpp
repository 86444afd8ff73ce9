// How fast 10+4 would encode if its multiplications took all the time. Each benchmark runs that
// instruction alone, and counts the bytes of data that so many of it would serve.
#include <algorithm>
#include <cstring>

#include "erasure/multiplier.hpp"
#include "erasure/shapes.hpp"
#include "harness.hpp"
#include "reference/random.h"
#include "targets.hpp"

namespace bench {
namespace {

constexpr size_t steps = 1000;
constexpr size_t lane_size = 16;

// Each byte of an element meets each byte of each parity element in an affine map, which is two
// shuffles. With carry-less products, a column of 10 elements takes 25, or 75 of two words each.
size_t bytes_served(const Multiplier &m, unsigned degree, size_t instructions) {
    const size_t size = degree / 8;
    if (m.instruction == Instruction::clmul)
        return instructions * (m.vector_size / lane_size) * usual_shape.k * size /
               (degree == 64 ? 25 : 75);
    return instructions * m.vector_size / (size * usual_shape.m) /
           (m.instruction == Instruction::shuffle ? 2 : 1);
}

// What the instruction does to one lane, bit by bit.
void step_slowly(Instruction instruction, uint8_t *value, const uint8_t *operand) {
    uint8_t result[lane_size] = {};
    for (size_t bit = 0; bit < 8 * lane_size; bit++) {
        const size_t byte = bit / 8;
        int sum = 0;
        if (instruction == Instruction::shuffle)
            sum = value[operand[byte]] >> bit % 8;
        else if (instruction == Instruction::affine)
            sum = __builtin_parity(value[byte] & operand[byte / 8 * 8 + 7 - bit % 8]);
        else
            for (size_t i = bit < 64 ? 0 : bit - 63; i <= bit && i < 64; i++)
                sum ^= value[i / 8] >> i % 8 & operand[(bit - i) / 8] >> (bit - i) % 8;
        result[byte] |= static_cast<uint8_t>((sum & 1) << bit % 8);
    }
    std::copy_n(result, lane_size, value);
}

// Whether every chain takes every step, on the whole width.
bool does_its_work(const Multiplier &m, const Chains &start) {
    constexpr size_t few_steps = 2;
    Chains chains = start;
    Chains expected = start;
    for (auto &value : expected.values)
        for (size_t at = 0; at < m.vector_size; at += lane_size)
            for (size_t step = 0; step < few_steps; step++)
                step_slowly(m.instruction, value + at, expected.operand + at);
    m.run(&chains, few_steps);
    return std::memcmp(&chains, &expected, sizeof chains) == 0;
}

void time_bound(Timer &timer, const Multiplier &m, unsigned degree) {
    Chains chains;
    random_bytes(&chains, sizeof chains);
    if (m.instruction == Instruction::shuffle)
        for (uint8_t &index : chains.operand)
            index %= lane_size;
    const bool is_right = does_its_work(m, chains);
    const size_t bytes = bytes_served(m, degree, steps * chain_count);
    timer.measure(
        bytes / (degree / 8), bytes, [&] { m.run(&chains, steps); }, [&] { return is_right; });
}

void add_benchmarks() {
    static const char *const instructions[] = {"affine maps", "shuffles", "carry-less products"};
    for (const unsigned degree : {16U, 32U, 64U, 128U}) {
        const bool is_carry_less = degree >= 64;
        const std::string kind = is_carry_less ? "word-multiplier" : "byte-multiplier";
        const std::string name = "bound-10+4/" + std::to_string(degree) + "/" + kind;
        add_targets("encode-10+4-64k/N/auto", name, {{degree, 0.9}});
        if (const Multiplier *m = best_multiplier(is_carry_less)) {
            add(name, [=](Timer &timer) { time_bound(timer, *m, degree); });
            peers()[kind] = std::to_string(8 * m->vector_size) + "-bit " +
                            instructions[static_cast<int>(m->instruction)] + " alone";
        }
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
