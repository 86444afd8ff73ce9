// NTL's GF2E. Debian builds NTL without PCLMULQDQ, which makes it a soft peer there.
#include <NTL/ALL_FEATURES.h>
#include <NTL/version.h>

#include "elementwise.hpp"
#include "reference/ntl_field.hpp"

namespace bench {
namespace {

void time_elementwise(Timer &timer, const reference &ref, Operation operation) {
    select_ntl_field(ref);
    const Elementwise job{ref, operation};
    std::vector<NTL::GF2E> a;
    std::vector<NTL::GF2E> b;
    std::vector<NTL::GF2E> r(Elementwise::count);
    for (size_t at = 0; at < job.a.size(); at += ref.size) {
        a.push_back(to_ntl(&job.a[at]));
        b.push_back(to_ntl(&job.b[at]));
    }
    const auto work = [&] {
        for (size_t i = 0; i < r.size(); i++) {
            if (operation == Operation::mul)
                mul(r[i], a[i], b[i]);
            else
                inv(r[i], a[i]);
        }
    };
    job.measure(timer, work, [&](size_t i, uint8_t *packed) { from_ntl(packed, r[i]); });
}

void add_benchmarks() {
#ifdef NTL_HAVE_PCLMUL
    peers()["ntl"] = "NTL " NTL_VERSION " with PCLMULQDQ";
#else
    peers()["ntl"] = "NTL " NTL_VERSION " without PCLMULQDQ";
#endif
    for (const subject *s : default_fields())
        for (const Operation operation : {Operation::mul, Operation::inv})
            add(name_of(operation) + "/" + std::to_string(s->ref.degree) + "/ntl",
                [=](Timer &timer) { time_elementwise(timer, s->ref, operation); });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
