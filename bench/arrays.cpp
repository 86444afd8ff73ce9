// The handle functions that take arrays, on every field and backend.
#include "arrays.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr size_t region_size = 65536;

void run(const gf2n_field *f, Operation operation, uint8_t *r, const uint8_t *a, const uint8_t *b,
         size_t count) {
    switch (operation) {
    case Operation::add: gf2n_add(f, r, a, b, count); break;
    case Operation::mul: gf2n_mul(f, r, a, b, count); break;
    case Operation::sqr: gf2n_sqr(f, r, a, count); break;
    case Operation::sqrt: gf2n_sqrt(f, r, a, count); break;
    case Operation::inv: gf2n_inv(f, r, a, count); break;
    case Operation::div: gf2n_div(f, r, a, b, count); break;
    }
}

// Each call takes one element, the result of the call before. In a division that is the divisor.
void time_latency(Timer &timer, const subject &s, Operation operation) {
    constexpr size_t calls = 64;
    const Elementwise job{s.ref, operation, random_nonzero_elements(s.ref, calls + 1),
                          random_nonzero_elements(s.ref, calls)};
    Bytes chain = job.a;
    const bool swaps = operation == Operation::div;
    const uint8_t *a = swaps ? job.b.data() : chain.data();
    const uint8_t *b = swaps ? chain.data() : job.b.data();
    uint8_t *r = &chain[s.size];
    const size_t size = job.b.size();
    timer.measure(
        calls, size,
        [&] {
            for (size_t at = 0; at < size; at += s.size)
                run(s.field, operation, r + at, a + at, b + at, 1);
        },
        [&] {
            for (size_t at = 0; at < size; at += 9 * s.size)
                if (!job.is_right(r + at, a + at, b + at))
                    return false;
            return true;
        });
}

// The second operand is one element, or as long as the first. The result starts as zeros.
template <typename Work, typename Check>
void time_region(Timer &timer, const subject &s, Work work, Check check) {
    const size_t count = region_size / s.size;
    const Bytes a = random_data(count * s.size);
    const Bytes b = random_data(count * s.size);
    Bytes r(a.size());
    timer.measure(
        count, a.size(), [&] { work(s.field, r.data(), b.data(), a.data(), count); },
        [&] { return check(r.data(), b.data(), a.data(), count); });
}

template <typename Work> void time_scaling(Timer &timer, const subject &s, Work work) {
    time_region(timer, s, work,
                [&](const uint8_t *r, const uint8_t *c, const uint8_t *a, size_t count) {
                    for (size_t i = 0; i < count; i += 127)
                        if (!reference_is_product(&s.ref, r + i * s.size, c, a + i * s.size))
                            return false;
                    return true;
                });
}

template <typename Work, typename Reference>
void time_sum(Timer &timer, const subject &s, Work work, Reference slowly) {
    time_region(timer, s, work,
                [&](const uint8_t *r, const uint8_t *b, const uint8_t *a, size_t count) {
                    element expected = {0};
                    slowly(&s.ref, expected, b, a, count);
                    return std::equal(r, r + s.size, expected);
                });
}

void add_benchmarks() {
    for (const subject *s : subjects()) {
        const std::string suffix = std::string("/") + s->name;
        for (const Operation operation : {Operation::add, Operation::mul, Operation::sqr,
                                          Operation::sqrt, Operation::inv, Operation::div}) {
            add(name_of(operation) + suffix,
                [=](Timer &t) { time_elementwise(t, s->field, s->ref, operation); });
            add(name_of(operation) + "-latency" + suffix,
                [=](Timer &t) { time_latency(t, *s, operation); });
        }
        add("scale" + suffix, [=](Timer &t) { time_scaling(t, *s, gf2n_scale); });
        add("scale-add" + suffix, [=](Timer &t) { time_scaling(t, *s, gf2n_scale_add); });
        add("dot" + suffix, [=](Timer &t) { time_sum(t, *s, gf2n_dot, reference_dot); });
        add("horner" + suffix, [=](Timer &t) { time_sum(t, *s, gf2n_horner, reference_horner); });
    }
    for (const subject *s : default_fields())
        add(std::string("dot-bits/") + s->name,
            [=](Timer &t) { time_sum(t, *s, gf2n_dot_bits, reference_dot_bits); });
    // Short arrays, and lengths that leave a part of a vector over.
    for (const subject *s : default_fields())
        for (const Operation operation : {Operation::mul, Operation::inv})
            for (const size_t length : {1U, 3U, 8U, 31U, 100U})
                add(name_of(operation) + "-by-" + std::to_string(length) + "/" + s->name,
                    [=](Timer &t) { time_elementwise(t, s->field, s->ref, operation, length); });
}

const Group group(add_benchmarks);

} // namespace

void time_elementwise(Timer &timer, const gf2n_field *f, const reference &ref, Operation operation,
                      size_t length) {
    const Elementwise job{ref, operation};
    Bytes r(job.a.size());
    const auto work = [&] {
        for (size_t done = 0, at = 0; at < r.size(); done += length, at += length * ref.size)
            run(f, operation, &r[at], &job.a[at], &job.b[at],
                std::min(length, Elementwise::count - done));
    };
    job.measure(timer, work, [&](size_t i, uint8_t *packed) {
        std::copy_n(&r[i * ref.size], ref.size, packed);
    });
}

} // namespace bench
