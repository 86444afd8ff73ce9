#include "common/progress.hpp"

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <utility>

#include "common/words.hpp"

namespace gen {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

const Clock::time_point start = Clock::now();
Clock::time_point next_update = start + 1s;
std::string activity;
bool is_shown = false;

} // namespace

Activity::Activity(const std::string &description) : outer_(std::exchange(activity, description)) {
    show_progress();
}

Activity::~Activity() {
    activity.swap(outer_);
    if (activity.empty())
        erase_progress();
}

void show_progress() {
    static const bool is_terminal = isatty(STDERR_FILENO) != 0;
    if (!is_terminal || activity.empty() || Clock::now() < next_update)
        return;
    next_update = Clock::now() + 200ms;
    // A line that wrapped could not be erased.
    std::cerr << "\r\033[K" << (Clock::now() - start) / 1s
              << " s: " << printable(activity.substr(0, 68));
    is_shown = true;
}

void erase_progress() {
    if (std::exchange(is_shown, false))
        std::cerr << "\r\033[K";
}

} // namespace gen
