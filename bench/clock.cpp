#include "clock.hpp"

#include <algorithm>
#include <chrono>

#include "harness.hpp"

namespace bench {
namespace {

constexpr size_t links = 16384;

// A multiplication takes three cycles on every x86-64 core of note. Elsewhere that varies, but an
// addition takes one.
#ifdef __x86_64__
constexpr size_t chain_cycles = 3 * links;
uint64_t link(uint64_t a, uint64_t b) {
    return a * b;
}
#else
constexpr size_t chain_cycles = links;
uint64_t link(uint64_t a, uint64_t b) {
    return a + b;
}
#endif

uint64_t run_chain() {
    uint64_t value = 1;
    uint64_t step = 3;
    __asm__ volatile("" : "+r"(step));
#pragma GCC unroll 16
    for (size_t i = 0; i < links; i++) {
        value = link(value, step);
        __asm__ volatile("" : "+r"(value));
    }
    return value;
}

void time_clock(Timer &timer) {
    uint64_t expected = 1;
    uint64_t power = 3;
    for (size_t count = 1; count < links; count *= 2)
        power = link(power, power);
    expected = link(expected, power);

    uint64_t value = 0;
    timer.measure(
        chain_cycles, chain_cycles, [&] { value = run_chain(); },
        [&] { return value == expected; });
}

const Group group([] { add(clock_benchmark, time_clock); });

} // namespace

double seconds_of(const std::function<void()> &work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double least_cycles(int runs, const std::function<void()> &work) {
    double least = 1e9;
    double least_chain = 1e9;
    for (int run = 0; run < runs; run++) {
        least = std::min(least, seconds_of(work));
        least_chain = std::min(least_chain, seconds_of(run_chain));
    }
    return least / least_chain * chain_cycles;
}

} // namespace bench
