// Polynomials, matrices and the additive FFT.
#include "algebra.hpp"

#include <algorithm>

#include "targets.hpp"

namespace bench {
namespace {

constexpr unsigned fft_levels = 14;

// Distinct but for a negligible chance.
Bytes random_array(const subject &s, size_t count) {
    return random_data(count * s.size);
}

Bytes with_roots(const subject &s, const Bytes &roots) {
    Bytes p(roots.size() + s.size);
    gf2n_one(s.field, &p[roots.size()]);
    for (size_t at = roots.size(); at > 0; at -= s.size) {
        const Bytes so_far(p.begin() + static_cast<ptrdiff_t>(at), p.end());
        gf2n_scale_add(s.field, &p[at - s.size], &roots[at - s.size], so_far.data(),
                       so_far.size() / s.size);
    }
    return p;
}

Bytes value_at(const subject &s, const uint8_t *p, size_t count, const uint8_t *point) {
    Bytes value(s.size);
    for (size_t i = count; i-- > 0;) {
        gf2n_mul(s.field, value.data(), value.data(), point, 1);
        gf2n_add(s.field, value.data(), value.data(), p + i * s.size, 1);
    }
    return value;
}

Bytes times_vector(const subject &s, const Bytes &matrix, const Bytes &v) {
    Bytes product(v.size());
    for (size_t at = 0; at < v.size(); at += s.size)
        gf2n_dot(s.field, &product[at], &matrix[at * v.size() / s.size], v.data(),
                 v.size() / s.size);
    return product;
}

std::set<Bytes> as_set(const subject &s, const Bytes &elements) {
    std::set<Bytes> set;
    for (const uint8_t *p = elements.data(); p < elements.data() + elements.size(); p += s.size)
        set.emplace(p, p + s.size);
    return set;
}

// Polynomials are compared at a random point.
bool is_right(const AlgebraJob &job, const Bytes &result) {
    const subject &s = job.s;
    const size_t n = job.size;
    const Bytes point = random_array(s, 1);
    const auto at_point = [&](const Bytes &p, size_t first, size_t count) {
        return value_at(s, &p[first * s.size], count, point.data());
    };
    switch (job.kind) {
    case Algebra::multiply:
        return reference_is_product(&s.ref, at_point(result, 0, 2 * n - 1).data(),
                                    at_point(job.a, 0, n).data(), at_point(job.b, 0, n).data());
    case Algebra::divide: {
        Bytes exact = at_point(job.a, 0, 2 * n);
        reference_add(&s.ref, exact.data(), exact.data(), at_point(result, n + 1, n - 1).data());
        return reference_is_product(&s.ref, exact.data(), at_point(result, 0, n + 1).data(),
                                    at_point(job.b, 0, n).data());
    }
    case Algebra::interpolate:
        return std::equal(job.b.begin(), job.b.begin() + static_cast<ptrdiff_t>(s.size),
                          value_at(s, result.data(), n, job.a.data()).begin());
    case Algebra::roots: return as_set(s, result) == as_set(s, job.b);
    case Algebra::invert: return times_vector(s, result, times_vector(s, job.a, job.b)) == job.b;
    }
    return false;
}

gf2n_status run_ours(const AlgebraJob &job, uint8_t *result) {
    const gf2n_field *f = job.s.field;
    const size_t n = job.size;
    size_t count = 0;
    switch (job.kind) {
    case Algebra::multiply: return gf2n_poly_mul(f, result, job.a.data(), n, job.b.data(), n);
    case Algebra::divide:
        return gf2n_poly_divrem(f, result, result + (n + 1) * job.s.size, job.a.data(), 2 * n,
                                job.b.data(), n);
    case Algebra::interpolate:
        return gf2n_poly_interpolate(f, result, job.a.data(), job.b.data(), n);
    case Algebra::roots: return gf2n_poly_roots_vartime(f, result, &count, job.a.data(), n + 1);
    case Algebra::invert: return gf2n_matrix_invert(f, result, job.a.data(), n);
    }
    return GF2N_ERR_ARGUMENT;
}

void time_ours(Timer &timer, const AlgebraJob &job) {
    Bytes result(job.result_count() * job.s.size);
    job.measure(
        timer, [&] { (void)run_ours(job, result.data()); }, [&] { return result; });
}

void time_fft(Timer &timer, const subject &s) {
    const Bytes coefficients = random_array(s, size_t{1} << fft_levels);
    Bytes data = coefficients;
    gf2n_fft *fft = nullptr;
    if (gf2n_fft_new(&fft, s.field, fft_levels) != GF2N_OK)
        throw std::bad_alloc();
    timer.measure(
        1, data.size(), [&] { gf2n_fft_forward(fft, data.data(), nullptr); },
        [&] {
            const bool has_changed = data != coefficients;
            gf2n_fft_inverse(fft, data.data(), nullptr);
            return has_changed && data == coefficients;
        });
    gf2n_fft_free(fft);
}

// As many products as the transform has butterflies, in one call.
void time_products_alone(Timer &timer, const subject &s) {
    const size_t count = size_t{fft_levels / 2} << fft_levels;
    const Bytes a = random_array(s, count);
    const Bytes b = random_array(s, count);
    Bytes product(a.size());
    const size_t last = a.size() - s.size;
    timer.measure(
        1, s.size << fft_levels,
        [&] { gf2n_mul(s.field, product.data(), a.data(), b.data(), count); },
        [&] { return reference_is_product(&s.ref, &product[last], &a[last], &b[last]); });
}

void add_benchmarks() {
    add_algebra_benchmarks("auto", time_ours);
    for (const AlgebraWork &work : algebra_works()) {
        const std::string name = work.name + ("-" + std::to_string(work.size));
        add_targets(name + "/N/auto", name + "/N/ntl", {{64, work.target}, {128, work.target}});
    }
    for (const std::string degree : {"64", "128"}) {
        if (const subject *s = find_subject(degree + "/auto")) {
            add("fft-16384/" + degree + "/auto", [=](Timer &timer) { time_fft(timer, *s); });
            add("fft-16384/" + degree + "/products",
                [=](Timer &timer) { time_products_alone(timer, *s); });
        }
    }
    add_targets("fft-16384/N/auto", "fft-16384/N/products", {{64, 0.667}, {128, 0.667}});
}

const Group group(add_benchmarks);

} // namespace

const std::vector<AlgebraWork> &algebra_works() {
    static const std::vector<AlgebraWork> works{
        {Algebra::multiply, "poly-mul", 1024, 20},
        {Algebra::multiply, "poly-mul", 65536, 60},
        {Algebra::divide, "poly-divide", 65536, 40},
        {Algebra::interpolate, "poly-interpolate", 1024, 40},
        {Algebra::roots, "poly-roots", 256, 40},
        {Algebra::invert, "matrix-invert", 256, 50}};
    return works;
}

AlgebraJob::AlgebraJob(const subject &field, const AlgebraWork &work)
    : s(field), kind(work.kind), size(work.size), b(random_array(s, size)) {
    const size_t times = kind == Algebra::invert ? size : kind == Algebra::divide ? 2 : 1;
    a = kind == Algebra::roots ? with_roots(s, b) : random_array(s, times * size);
}

size_t AlgebraJob::result_count() const {
    return kind == Algebra::multiply ? 2 * size - 1
           : kind == Algebra::roots  ? size
                                     : a.size() / s.size;
}

void AlgebraJob::measure(Timer &timer, const std::function<void()> &work,
                         const std::function<Bytes()> &result) const {
    timer.measure(1, a.size(), work, [&] {
        const Bytes found = result();
        return found.size() == result_count() * s.size && is_right(*this, found);
    });
}

void add_algebra_benchmarks(const std::string &implementation,
                            const std::function<void(Timer &, const AlgebraJob &)> &body) {
    for (const std::string degree : {"64", "128"}) {
        const subject *s = find_subject(degree + "/auto");
        for (const AlgebraWork &work : algebra_works()) {
            std::string name = work.name;
            name += "-" + std::to_string(work.size) + "/" + degree + "/";
            if (s != nullptr)
                add(name + implementation, [=](Timer &timer) { body(timer, {*s, work}); });
        }
    }
}

} // namespace bench
