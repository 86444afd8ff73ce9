// Cycles, where there is no cycle counter to read: a chain of instructions of known latency.
#pragma once

#include <cstddef>
#include <functional>

namespace bench {

// It handles one item and one byte a cycle.
constexpr const char *clock_benchmark = "cycle/0/clock";

// By the clock on the wall.
double seconds_of(const std::function<void()> &work);

// The cycles of the fastest of several runs, by the clock rate between them.
double least_cycles(int runs, const std::function<void()> &work);

} // namespace bench
