// GF-Complete, in its default mode for each width.
#include "elementwise.hpp"
#include "reference/gf_complete_field.h"

namespace bench {
namespace {

Array<gf_complete_value> convert(const reference &ref, const Bytes &packed) {
    Array<gf_complete_value> values;
    for (size_t at = 0; at < packed.size(); at += ref.size)
        values.push_back(to_gf_complete(ref.degree, &packed[at]));
    return values;
}

void time_elementwise(Timer &timer, const reference &ref, Operation operation) {
    gf_t gf;
    if (gf_init_easy(&gf, static_cast<int>(ref.degree)) == 0)
        return timer.skip("GF-Complete refused this width");
    const Elementwise job{ref, operation};
    Array<gf_complete_value> a = convert(ref, job.a);
    Array<gf_complete_value> b = convert(ref, job.b);
    Array<gf_complete_value> r(a.size());
    const auto work = [&] {
        if (operation == Operation::inv)
            gf_complete_invert(&gf, ref.degree, r.data(), a.data(), a.size());
        else
            gf_complete_apply(&gf, operation == Operation::mul ? &gf.multiply : &gf.divide,
                              ref.degree, r.data(), a.data(), b.data(), a.size());
    };
    job.measure(timer, work,
                [&](size_t i, uint8_t *packed) { from_gf_complete(ref.degree, packed, r[i]); });
    gf_free(&gf, 1);
}

void add_benchmarks() {
    peers()["gf-complete"] = "GF-Complete " GF_COMPLETE_RELEASE;
    for (const subject *s : default_fields()) {
        if (!gf_complete_has(s->ref.degree))
            continue;
        for (const Operation operation : {Operation::mul, Operation::inv, Operation::div})
            add(name_of(operation) + "/" + std::to_string(s->ref.degree) + "/gf-complete",
                [=](Timer &timer) { time_elementwise(timer, s->ref, operation); });
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
