// NTL's power under a dense modulus. Debian builds NTL without PCLMULQDQ, so it is a soft peer
// there.
#include "opened.hpp"
#include "power.hpp"
#include "reference/ntl_field.hpp"

namespace bench {
namespace {

void time_power(Timer &timer, unsigned degree) {
    const reference ref = reference_for(open_field(degree, Kind::dense, GF2N_BACKEND_AUTO).get());
    select_ntl_field(ref);
    const Power job{ref};
    const NTL::GF2E a = to_ntl(job.a.data());
    const NTL::ZZ exponent =
        NTL::ZZFromBytes(job.exponent.data(), static_cast<long>(job.exponent.size()));
    NTL::GF2E r;
    job.measure(
        timer, [&] { power(r, a, exponent); }, [&](uint8_t *packed) { from_ntl(packed, r); });
}

void add_benchmarks() {
    for (const unsigned degree : montgomery_degrees)
        add(name_of("pow", degree, Kind::dense, "ntl"),
            [=](Timer &timer) { time_power(timer, degree); });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
