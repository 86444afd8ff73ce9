// Jerasure's encoding, with its own matrix, whose row and column of ones it turns into plain XOR.
#include <jerasure.h>
extern "C" {
#include <reed_sol.h>
}

#include <cstdlib>

#include "erasure/stripe.hpp"

namespace bench {
namespace {

void time_encode(Timer &timer, const reference &ref) {
    Stripe stripe(ref, usual_shape);
    const int k = static_cast<int>(stripe.k);
    const int m = static_cast<int>(stripe.m);
    const int width = static_cast<int>(ref.degree);
    int *matrix = reed_sol_vandermonde_coding_matrix(k, m, width);
    Bytes rows(stripe.k * stripe.m * ref.size);
    for (size_t i = 0; i < stripe.k * stripe.m; i++)
        reference_from_integer(&ref, &rows[i * ref.size], static_cast<unsigned>(matrix[i]));
    char **shards = reinterpret_cast<char **>(stripe.shards.data());
    stripe.measure(
        timer,
        [&] {
            jerasure_matrix_encode(k, m, width, matrix, shards, shards + k,
                                   static_cast<int>(stripe.size));
        },
        [&] { return stripe.is_encoded(rows); });
    std::free(matrix);
}

void add_benchmarks() {
    peers()["jerasure"] = "Jerasure " JERASURE_RELEASE;
    for (const subject *s : default_fields())
        if (const unsigned n = s->ref.degree; n == 8 || n == 16 || n == 32)
            add("encode-" + usual_shape.name() + "/" + std::to_string(n) + "/jerasure",
                [=](Timer &timer) { time_encode(timer, s->ref); });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
