// The loops are in assembly, so that no compiler can merge, move or add an instruction.
#include "erasure/multiplier.hpp"

#include <gf2n/core.h>

#include <cstring>

namespace bench {
namespace {

// In each instruction, \i is the number of a register. Register 12 holds the operand.
#define EACH_CHAIN(instruction) ".irp i,0,1,2,3,4,5,6,7,8,9,10,11\n" instruction "\n.endr\n"
#define EACH_REGISTER(instruction) ".irp i,0,1,2,3,4,5,6,7,8,9,10,11,12\n" instruction "\n.endr\n"
#define REGISTERS(r)                                                                               \
    r "0", r "1", r "2", r "3", r "4", r "5", r "6", r "7", r "8", r "9", r "10", r "11", r "12"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are string literals to be joined
#define LOOP(r, load, step, count_down, store, end)                                                \
    [](Chains *chains, size_t steps) {                                                             \
        __asm__ volatile(EACH_REGISTER(load) ".p2align 6\n1:\n" EACH_CHAIN(step) count_down        \
                         "\n" EACH_CHAIN(store) end                                                \
                         : "+&r"(steps)                                                            \
                         : "r"(chains)                                                             \
                         : "cc", "memory", REGISTERS(r));                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

#if defined(__x86_64__)

#define X86_LOOP(move, r, step, end)                                                               \
    LOOP("xmm", move " \\i*64(%1), %%" r "\\i", step, "dec %0\njnz 1b",                            \
         move " %%" r "\\i, \\i*64(%1)", end)
#define SSE(name) X86_LOOP("movups", "xmm", name " %%xmm12, %%xmm\\i", "")
#define AVX(r, name) X86_LOOP("vmovups", r, name " %%" r "12, %%" r "\\i, %%" r "\\i", "vzeroupper")

const Multiplier multipliers[] = {
    {Instruction::affine, 64, "avx512 gfni", AVX("zmm", "vgf2p8affineqb $0,")},
    {Instruction::affine, 32, "avx2 gfni", AVX("ymm", "vgf2p8affineqb $0,")},
    {Instruction::shuffle, 64, "avx512", AVX("zmm", "vpshufb")},
    {Instruction::shuffle, 32, "avx2", AVX("ymm", "vpshufb")},
    {Instruction::shuffle, 16, "ssse3", SSE("pshufb")},
    {Instruction::clmul, 64, "avx512 vpclmul", AVX("zmm", "vpclmulqdq $0,")},
    {Instruction::clmul, 32, "avx2 vpclmul", AVX("ymm", "vpclmulqdq $0,")},
    {Instruction::clmul, 16, "pclmul", SSE("pclmulqdq $0,")},
    {}};

#elif defined(__aarch64__) && defined(__AARCH64EL__)

#define NEON(step)                                                                                 \
    LOOP("v", "ldr q\\i, [%1, \\i*64]", step, "subs %0, %0, 1\nb.ne 1b", "str q\\i, [%1, \\i*64]", \
         "")

const Multiplier multipliers[] = {
    {Instruction::shuffle, 16, "neon", NEON("tbl v\\i\\().16b, {v\\i\\().16b}, v12.16b")},
    {Instruction::clmul, 16, "pmull",
     NEON(".arch_extension aes\npmull v\\i\\().1q, v\\i\\().1d, v12.1d")},
    {}};

#else

const Multiplier multipliers[] = {{}};

#endif

// Whether each word of `needs` is in use. Of the names, only pclmul is part of another, which
// implies it.
bool are_in_use(const char *needs) {
    while (*needs != '\0') {
        char feature[16] = "";
        const size_t length = std::strcspn(needs, " ");
        std::memcpy(feature, needs, length);
        if (std::strstr(gf2n_cpu_features(), feature) == nullptr)
            return false;
        needs += length + std::strspn(needs + length, " ");
    }
    return true;
}

} // namespace

const Multiplier *best_multiplier(bool is_carry_less) {
    for (const Multiplier *m = multipliers; m->run != nullptr; m++)
        if ((m->instruction == Instruction::clmul) == is_carry_less && are_in_use(m->needs))
            return m;
    return nullptr;
}

} // namespace bench
