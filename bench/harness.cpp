#include "harness.hpp"

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <cstdio>
#include <random>
#include <stdexcept>

#include "reference/random.h"

namespace bench {
namespace {

bool wrong_result = false;

std::set<std::string> &names() {
    static std::set<std::string> registered;
    return registered;
}

std::vector<void (*)()> &groups() {
    static std::vector<void (*)()> linked;
    return linked;
}

class StateTimer final : public Timer {
public:
    explicit StateTimer(benchmark::State &state) : state_(state) {}

    void measure(size_t items, size_t bytes, const std::function<void()> &work,
                 const std::function<bool()> &is_right) override {
        work();
        if (!is_right()) {
            note_wrong_result();
            state_.SkipWithError("the result is wrong");
            return;
        }
        while (state_.KeepRunning()) {
            work();
            benchmark::ClobberMemory();
        }
        state_.SetItemsProcessed(state_.iterations() * static_cast<int64_t>(items));
        state_.SetBytesProcessed(state_.iterations() * static_cast<int64_t>(bytes));
    }

    void skip(const std::string &reason) override {
        state_.SkipWithError(reason.c_str());
    }

private:
    benchmark::State &state_;
};

} // namespace

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark keeps what it allocates
void add(const std::string &name, const std::function<void(Timer &)> &body) {
    if (!names().insert(name).second)
        throw std::logic_error("two benchmarks are named " + name);
    benchmark::RegisterBenchmark(name.c_str(), [body](benchmark::State &state) {
        StateTimer timer(state);
        body(timer);
    });
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

Group::Group(void (*add_benchmarks)()) noexcept {
    groups().push_back(add_benchmarks);
}

void add_every_group() {
    for (const auto add_benchmarks : groups())
        add_benchmarks();
    random_seed(std::random_device()());
}

std::map<std::string, std::string> &peers() {
    static std::map<std::string, std::string> described;
    return described;
}

std::string peer_of(const std::string &name) {
    for (const auto &[start, description] : peers())
        if (name.compare(name.rfind('/') + 1, start.size(), start) == 0)
            return description;
    return "";
}

const std::set<std::string> &registered_names() {
    return names();
}

void note_wrong_result() {
    wrong_result = true;
}

bool any_result_was_wrong() {
    return wrong_result;
}

void show_progress(const std::string &subject, int done, int total) {
    if (isatty(STDERR_FILENO) == 0)
        return;
    std::fputs("\r\033[K", stderr);
    if (done < total)
        std::fprintf(stderr, "Measuring %s: %d%%", subject.c_str(), 100 * done / total);
}

Bytes random_data(size_t size) {
    Bytes bytes(size);
    random_bytes(bytes.data(), size);
    return bytes;
}

Bytes random_nonzero_elements(const reference &ref, size_t count) {
    Bytes bytes = random_data(count * ref.size);
    for (size_t at = 0; at < bytes.size(); at += ref.size) {
        reference_copy(&ref, &bytes[at], &bytes[at]);
        if (reference_is_zero(&ref, &bytes[at]))
            bytes[at] = 1;
    }
    return bytes;
}

Bytes one_of_each_trace(const reference &ref) {
    Bytes pair(2 * ref.size);
    for (bool found[2] = {}; !found[0] || !found[1];) {
        const Bytes a = random_nonzero_elements(ref, 1);
        const auto trace = static_cast<size_t>(reference_trace(&ref, a.data()));
        std::copy(a.begin(), a.end(), &pair[trace * ref.size]);
        found[trace] = true;
    }
    return pair;
}

const std::vector<const subject *> &subjects() {
    static std::vector<const subject *> all;
    while (all.size() < static_cast<size_t>(subject_count()))
        all.push_back(subject_at(static_cast<int>(all.size())));
    return all;
}

const subject *find_subject(const std::string &name) {
    for (const subject *s : subjects())
        if (name == s->name)
            return s;
    return nullptr;
}

std::vector<const subject *> default_fields() {
    std::vector<const subject *> fields;
    for (const subject *s : subjects())
        if (gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO && is_default_field(s))
            fields.push_back(s);
    return fields;
}

} // namespace bench
