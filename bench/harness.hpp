// A benchmark is named OPERATION/FIELD/IMPLEMENTATION, such as mul/64/auto.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <new>
#include <set>
#include <string>
#include <vector>

#include "reference/subjects.h"

namespace bench {

// Aligned to a cache line, so that no side of a comparison is handicapped by chance.
template <typename T> struct LineAllocator {
    using value_type = T;
    LineAllocator() = default;
    template <typename U> explicit LineAllocator(const LineAllocator<U> & /*other*/) {}
    T *allocate(size_t count) {
        return static_cast<T *>(::operator new(count * sizeof(T), std::align_val_t(64)));
    }
    void deallocate(T *p, size_t /*count*/) {
        ::operator delete(p, std::align_val_t(64));
    }
    bool operator==(const LineAllocator & /*other*/) const {
        return true;
    }
    bool operator!=(const LineAllocator & /*other*/) const {
        return false;
    }
};

template <typename T> using Array = std::vector<T, LineAllocator<T>>;
using Bytes = Array<uint8_t>;

// Times one piece of work.
class Timer {
public:
    // Runs the work once, and times it only if is_right then says so. One run of it handles `items`
    // elements, which take `bytes` in all.
    virtual void measure(size_t items, size_t bytes, const std::function<void()> &work,
                         const std::function<bool()> &is_right) = 0;
    // For a peer that cannot do this on this machine.
    virtual void skip(const std::string &reason) = 0;
    virtual ~Timer() = default;
};

// The body runs for each repetition, and should draw fresh operands.
void add(const std::string &name, const std::function<void(Timer &)> &body);

// Each peer's name and version, by the start of its implementations' names: "isa-l" gives
// "ISA-L 2.32.1 with GFNI". The file that adds its benchmarks fills this in.
std::map<std::string, std::string> &peers();
// That of the benchmark with this name; empty for our own.
std::string peer_of(const std::string &name);

const std::set<std::string> &registered_names();
void note_wrong_result();
bool any_result_was_wrong();

// On standard error, if that is a terminal. The line is erased once all is done.
void show_progress(const std::string &subject, int done, int total);

Bytes random_data(size_t size);
Bytes random_nonzero_elements(const reference &ref, size_t count);
// Two random elements, of trace 0 and then 1.
Bytes one_of_each_trace(const reference &ref);

const std::vector<const subject *> &subjects();
// By a name such as 64/comb; null if there is none.
const subject *find_subject(const std::string &name);

// The subjects that peers are compared with: each default field, on the AUTO backend.
std::vector<const subject *> default_fields();

// Each file of benchmarks has one of these, which names the function that adds them.
struct Group {
    explicit Group(void (*add_benchmarks)()) noexcept;
};

void add_every_group();

} // namespace bench
