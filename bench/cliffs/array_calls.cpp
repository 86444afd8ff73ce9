#include "cliffs/array_calls.hpp"

#include <algorithm>

#include "clock.hpp"
#include "elementwise.hpp"

namespace bench {

std::string name_of(Call call) {
    static const char *const names[] = {"add",   "mul",       "sqr", "sqrt",   "inv",    "div",
                                        "scale", "scale_add", "dot", "horner", "mul+add"};
    return names[static_cast<int>(call)];
}

ArrayCalls::ArrayCalls(const gf2n_field *field, size_t longest)
    : field_(field), ref_(reference_for(field)), a_(random_nonzero_elements(ref_, longest)),
      b_(random_nonzero_elements(ref_, longest)), factors_(a_.size()), products_(a_.size()),
      result_(a_.size()) {
    for (size_t at = 0; at < factors_.size(); at += ref_.size)
        std::copy_n(b_.data(), ref_.size, &factors_[at]);
}

void ArrayCalls::run(Call call, size_t length, size_t repeats) {
    const gf2n_field *f = field_;
    const uint8_t *a = a_.data();
    const uint8_t *b = b_.data();
    const uint8_t *factors = factors_.data();
    uint8_t *products = products_.data();
    uint8_t *r = result_.data();
    // The choice of call stays outside the timed loop.
    const auto repeat = [repeats](auto work) {
        for (size_t i = 0; i < repeats; i++)
            work();
    };
    switch (call) {
    case Call::add: return repeat([=] { gf2n_add(f, r, a, b, length); });
    case Call::mul: return repeat([=] { gf2n_mul(f, r, a, b, length); });
    case Call::sqr: return repeat([=] { gf2n_sqr(f, r, a, length); });
    case Call::sqrt: return repeat([=] { gf2n_sqrt(f, r, a, length); });
    case Call::inv: return repeat([=] { gf2n_inv(f, r, a, length); });
    case Call::div: return repeat([=] { gf2n_div(f, r, a, b, length); });
    case Call::scale: return repeat([=] { gf2n_scale(f, r, b, a, length); });
    case Call::scale_add: return repeat([=] { gf2n_scale_add(f, r, b, a, length); });
    case Call::dot: return repeat([=] { gf2n_dot(f, r, a, b, length); });
    case Call::horner: return repeat([=] { gf2n_horner(f, r, b, a, length); });
    case Call::mul_then_add:
        return repeat([=] {
            gf2n_mul(f, products, factors, a, length);
            gf2n_add(f, r, r, products, length);
        });
    }
}

double ArrayCalls::seconds(Call call, size_t length, size_t repeats) {
    return seconds_of([&] { run(call, length, repeats); }) / static_cast<double>(repeats);
}

bool ArrayCalls::is_right(Call call, size_t length) {
    std::fill(result_.begin(), result_.end(), 0);
    run(call, length, 1);
    if (call == Call::dot || call == Call::horner) {
        element expected = {0};
        (call == Call::dot ? reference_dot : reference_horner)(&ref_, expected, b_.data(),
                                                               a_.data(), length);
        return std::equal(expected, expected + ref_.size, result_.begin());
    }
    const bool scales = call > Call::div;
    const Operation operation = scales ? Operation::mul : static_cast<Operation>(call);
    const Elementwise job{ref_, operation, {}, {}};
    const size_t samples[] = {0, length / 2, length - 1};
    return std::all_of(std::begin(samples), std::end(samples), [&](size_t i) {
        const size_t at = i * ref_.size;
        return job.is_right(&result_[at], &a_[at], &b_[scales ? 0 : at]);
    });
}

} // namespace bench
