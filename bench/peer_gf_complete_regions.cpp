// GF-Complete's region multiplication in its carry-free mode, the fastest that it has for large
// fields, alone and as an encoder.
#include "erasure/stripe.hpp"
#include "reference/gf_complete_field.h"

namespace bench {
namespace {

// Parity is the matrix times the data, or has that added to it.
void time_regions(Timer &timer, const reference &ref, Shape shape, bool add) {
    gf_t gf;
    if (gf_init_hard(&gf, static_cast<int>(ref.degree), GF_MULT_CARRY_FREE, GF_REGION_DEFAULT,
                     GF_DIVIDE_DEFAULT, 0, 0, 0, nullptr, nullptr) == 0)
        return timer.skip("GF-Complete has no carry-free mode on this CPU");
    Stripe stripe(ref, shape);
    const Bytes rows = random_data(shape.k * shape.m * ref.size);
    const int size = static_cast<int>(stripe.size);
    for (size_t p = 0; p < shape.m; p++)
        std::fill_n(stripe.shards[shape.k + p], stripe.size, 0);

    const auto work = [&] {
        for (size_t i = 0; i < shape.k * shape.m; i++) {
            gf_complete_value c = to_gf_complete(ref.degree, &rows[i * ref.size]);
            uint8_t *from = stripe.shards[i % shape.k];
            uint8_t *to = stripe.shards[shape.k + i / shape.k];
            const int adds = add || i % shape.k > 0 ? 1 : 0;
            if (ref.degree == 128)
                gf.multiply_region.w128(&gf, from, to, c.w, size, adds);
            else
                gf.multiply_region.w64(&gf, from, to, c.w[1], size, adds);
        }
    };
    const auto low_word_first = [&](uint8_t *p) { std::rotate(p, p + ref.size - 8, p + ref.size); };
    stripe.measure(timer, work, [&] { return stripe.is_encoded(rows, low_word_first); });
    gf_free(&gf, 1);
}

void add_benchmarks() {
    for (const subject *s : default_fields()) {
        if (s->ref.degree != 64 && s->ref.degree != 128)
            continue;
        const std::string suffix = "/" + std::to_string(s->ref.degree) + "/gf-complete-carry-free";
        add("scale-add" + suffix, [=](Timer &t) {
            time_regions(t, s->ref, {1, 1, usual_size}, true);
        });
        add("encode-" + usual_shape.name() + suffix,
            [=](Timer &t) { time_regions(t, s->ref, usual_shape, false); });
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
