// NTL's GF2EX and mat_GF2E. Its FindRoots is given what it needs: all the roots, each once.
#include <NTL/GF2EXFactoring.h>

#include "algebra.hpp"
#include "reference/ntl_algebra.hpp"

namespace bench {
namespace {

Bytes packed(const subject &s, const std::vector<NTL::vec_GF2E> &parts) {
    Bytes all;
    for (const NTL::vec_GF2E &part : parts) {
        for (const NTL::GF2E &e : part) {
            all.resize(all.size() + s.size);
            from_ntl(&all[all.size() - s.size], e);
        }
    }
    return all;
}

void time_inverse(Timer &timer, const AlgebraJob &job) {
    const NTL::mat_GF2E a = to_ntl_matrix(job.a.data(), job.size, job.size);
    NTL::mat_GF2E inverse;
    job.measure(
        timer, [&] { inv(inverse, a); },
        [&] {
            return packed(job.s, {rep(inverse).begin(), rep(inverse).end()});
        });
}

void time_polynomials(Timer &timer, const AlgebraJob &job) {
    const NTL::GF2EX a = to_ntl_polynomial(job.a.data(), job.a.size() / job.s.size);
    const NTL::GF2EX b = to_ntl_polynomial(job.b.data(), job.size);
    NTL::GF2EX result;
    NTL::GF2EX remainder;
    const auto work = [&] {
        if (job.kind == Algebra::multiply)
            mul(result, a, b);
        else if (job.kind == Algebra::divide)
            DivRem(result, remainder, a, b);
        else if (job.kind == Algebra::interpolate)
            interpolate(result, a.rep, b.rep);
        else
            FindRoots(result.rep, a);
    };
    job.measure(timer, work, [&] { return packed(job.s, {result.rep, remainder.rep}); });
}

void add_benchmarks() {
    add_algebra_benchmarks("ntl", [](Timer &timer, const AlgebraJob &job) {
        select_ntl_field(job.s.ref);
        (job.kind == Algebra::invert ? time_inverse : time_polynomials)(timer, job);
    });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
