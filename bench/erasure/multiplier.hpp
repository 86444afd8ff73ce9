// The instructions that bound an encoder's speed, each in a loop that does nothing else.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

enum class Instruction { affine, shuffle, clmul };

// Enough independent chains to fill every unit through the instruction's latency.
constexpr size_t chain_count = 12;

struct alignas(64) Chains {
    uint8_t values[chain_count][64];
    uint8_t operand[64];
};

struct Multiplier {
    Instruction instruction;
    size_t vector_size;
    const char *needs; // CPU features, as gf2n_cpu_features names them
    // Replaces each value, `steps` times, with the instruction's result on it and the operand.
    void (*run)(Chains *chains, size_t steps);
};

// The fastest that the features in use allow, or null. One is for bytes, and one for words.
const Multiplier *best_multiplier(bool is_carry_less);

} // namespace bench
