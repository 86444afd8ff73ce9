// Letting other Python threads run during long work.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace binding {

// Costs are rough nanoseconds. Taking the lock back can mean waiting out another thread's whole
// turn, so shorter work keeps it.
constexpr double long_work = 20'000;

// Before 3.14, a daemon thread that asks for the lock during shutdown is unwound, which C++ answers
// with abort. This parks it instead, as later Pythons do.
inline void retake_lock(PyThreadState *state) {
    struct Parking {
        bool is_unwinding = true;
        ~Parking() {
            while (is_unwinding)
                std::this_thread::sleep_for(std::chrono::hours(1));
        }
    } parking;
    PyEval_RestoreThread(state);
    parking.is_unwinding = false;
}

// `work` must neither throw nor touch a Python object.
template <typename Work> void run(double cost, Work work) {
    PyThreadState *state = cost < long_work ? nullptr : PyEval_SaveThread();
    work();
    if (state != nullptr)
        retake_lock(state);
}

template <typename Work> auto result_of(double cost, Work work) {
    decltype(work()) result{};
    run(cost, [&] { result = work(); });
    return result;
}

} // namespace binding
