// Converting elements to the default field of their degree.
#include "elementwise.hpp"
#include "opened.hpp"

namespace bench {
namespace {

// The third element is the product of the first two, and must still be that afterwards.
void time_iso(Timer &timer, const subject &s) {
    const Field to = open_field(s.ref.degree, Kind::sparse, GF2N_BACKEND_AUTO);
    const reference to_ref = reference_for(to.get());
    gf2n_iso *iso = nullptr;
    if (const gf2n_status status = gf2n_iso_new(&iso, s.field, to.get()); status != GF2N_OK)
        return timer.skip(gf2n_strerror(status));
    Bytes a = random_nonzero_elements(s.ref, Elementwise::count);
    reference_mul(&s.ref, &a[2 * s.size], a.data(), &a[s.size]);
    Bytes r(a.size());
    timer.measure(
        Elementwise::count, a.size(),
        [&] { gf2n_iso_apply(iso, r.data(), a.data(), Elementwise::count); },
        [&] {
            return !reference_is_zero(&to_ref, &r[2 * s.size]) &&
                   reference_is_product(&to_ref, &r[2 * s.size], r.data(), &r[s.size]);
        });
    gf2n_iso_free(iso);
}

void add_benchmarks() {
    for (const subject *s : subjects())
        if (s->ref.base_bits != 0 ||
            (!s->is_in_manifest && gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO))
            add(std::string("iso/") + s->name, [=](Timer &t) { time_iso(t, *s); });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
