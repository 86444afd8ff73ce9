// The handle functions, on every field and backend.
#include <algorithm>

#include "elementwise.hpp"
#include "opened.hpp"

namespace bench {
namespace {

constexpr size_t region_size = 65536;

void run(const gf2n_field *f, const Elementwise &job, uint8_t *r) {
    const uint8_t *a = job.a.data();
    const uint8_t *b = job.b.data();
    switch (job.operation) {
    case Operation::add: gf2n_add(f, r, a, b, Elementwise::count); break;
    case Operation::mul: gf2n_mul(f, r, a, b, Elementwise::count); break;
    case Operation::sqr: gf2n_sqr(f, r, a, Elementwise::count); break;
    case Operation::sqrt: gf2n_sqrt(f, r, a, Elementwise::count); break;
    case Operation::inv: gf2n_inv(f, r, a, Elementwise::count); break;
    case Operation::div: gf2n_div(f, r, a, b, Elementwise::count); break;
    }
}

void time_elementwise(Timer &timer, const subject &s, Operation operation) {
    const Elementwise job{s.ref, operation};
    Bytes r(job.a.size());
    job.measure(
        timer, [&] { run(s.field, job, r.data()); },
        [&](size_t i, uint8_t *packed) { std::copy_n(&r[i * s.size], s.size, packed); });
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

void time_solve_quadratic(Timer &timer, const subject &s) {
    Bytes root = random_nonzero_elements(s.ref, 1);
    root[0] &= 0xFE;
    Bytes a(s.size);
    Bytes z(s.size);
    reference_mul(&s.ref, a.data(), root.data(), root.data());
    reference_add(&s.ref, a.data(), a.data(), root.data());
    timer.measure(
        1, s.size, [&] { gf2n_solve_quadratic(s.field, z.data(), a.data()); },
        [&] { return z == root; });
}

void add_benchmarks() {
    for (int i = 0; i < subject_count(); i++) {
        const subject *s = subject_at(i);
        const std::string suffix = std::string("/") + s->name;
        for (const Operation operation : {Operation::add, Operation::mul, Operation::sqr,
                                          Operation::sqrt, Operation::inv, Operation::div})
            add(name_of(operation) + suffix, [=](Timer &t) { time_elementwise(t, *s, operation); });
        add("scale" + suffix, [=](Timer &t) { time_scaling(t, *s, gf2n_scale); });
        add("scale-add" + suffix, [=](Timer &t) { time_scaling(t, *s, gf2n_scale_add); });
        add("dot" + suffix, [=](Timer &t) { time_sum(t, *s, gf2n_dot, reference_dot); });
        add("horner" + suffix, [=](Timer &t) { time_sum(t, *s, gf2n_horner, reference_horner); });
        add("pow" + suffix, [=](Timer &t) { time_pow(t, s->field, s->ref); });
        add("solve-quadratic" + suffix, [=](Timer &t) { time_solve_quadratic(t, *s); });
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
