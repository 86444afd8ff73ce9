// The handle functions that take one element, on every field and backend.
#include "power.hpp"

namespace bench {
namespace {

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

void time_trace(Timer &timer, const subject &s) {
    const Bytes a = one_of_each_trace(s.ref);
    int traces[2] = {-1, -1};
    timer.measure(
        2, a.size(),
        [&] {
            for (size_t i = 0; i < 2; i++)
                traces[i] = gf2n_trace(s.field, &a[i * s.size]);
        },
        [&] { return traces[0] == 0 && traces[1] == 1; });
}

std::string hexadecimal(const reference &ref, const Bytes &a) {
    std::string text;
    for (unsigned digit = (ref.degree + 3) / 4; digit-- > 0;)
        text += "0123456789abcdef"[a[digit / 2] >> digit % 2 * 4 & 15];
    return text;
}

void time_parse(Timer &timer, const subject &s) {
    const Bytes a = random_nonzero_elements(s.ref, 1);
    const std::string text = hexadecimal(s.ref, a);
    Bytes r(s.size);
    timer.measure(
        1, s.size, [&] { gf2n_parse(s.field, r.data(), text.c_str()); }, [&] { return r == a; });
}

void time_format(Timer &timer, const subject &s) {
    const Bytes a = random_nonzero_elements(s.ref, 1);
    char text[2 * MAX_ELEMENT_SIZE + 1] = "";
    timer.measure(
        1, s.size, [&] { gf2n_format(s.field, text, sizeof text, a.data()); },
        [&] { return text == hexadecimal(s.ref, a); });
}

void add_benchmarks() {
    for (const subject *s : subjects()) {
        const std::string suffix = std::string("/") + s->name;
        add("pow" + suffix, [=](Timer &t) { time_pow(t, s->field, s->ref); });
        add("solve-quadratic" + suffix, [=](Timer &t) { time_solve_quadratic(t, *s); });
        add("trace" + suffix, [=](Timer &t) { time_trace(t, *s); });
        if (gf2n_field_backend(s->field) != GF2N_BACKEND_AUTO)
            continue; // text is the same work on every backend
        add("parse" + suffix, [=](Timer &t) { time_parse(t, *s); });
        add("format" + suffix, [=](Timer &t) { time_format(t, *s); });
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
