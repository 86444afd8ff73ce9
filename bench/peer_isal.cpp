// ISA-L's erasure coding and scalar arithmetic, which are in GF(2^8) alone.
#include <isa-l/erasure_code.h>

#include "byte_arrays.hpp"
#include "stripe.hpp"

namespace bench {
namespace {

// ISA-L leaves the upper halves of the vector registers in use, which would slow whatever SSE code
// is timed next.
void clear_upper_halves() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroupper");
#endif
}

void time_encode(Timer &timer, const reference &ref, Shape shape) {
    Stripe stripe(ref, shape);
    const int k = static_cast<int>(shape.k);
    const int m = static_cast<int>(shape.m);
    Bytes rows = random_data(shape.k * shape.m);
    Bytes tables(32 * rows.size());
    ec_init_tables(k, m, rows.data(), tables.data());
    stripe.measure(
        timer,
        [&] {
            ec_encode_data(static_cast<int>(stripe.size), k, m, tables.data(), stripe.shards.data(),
                           &stripe.shards[shape.k]);
        },
        [&] { return stripe.is_encoded(rows); });
    clear_upper_halves();
}

void add_benchmarks() {
    reference ref;
    reference_open(&ref, "x^8+x^4+x^3+x^2+1");
    std::vector<Shape> shapes(std::begin(other_shapes), std::end(other_shapes));
    shapes.push_back(usual_shape);
    for (const Shape shape : shapes)
        add("encode-" + shape.name() + "/8/isa-l",
            [=](Timer &timer) { time_encode(timer, ref, shape); });
    add_byte_loop(Operation::mul, "isa-l", [](uint8_t a, uint8_t b) { return gf_mul(a, b); });
    add_byte_loop(Operation::inv, "isa-l", [](uint8_t a, uint8_t) { return gf_inv(a); });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
