#include "erasure/coding.hpp"

namespace bench {

bool is_wholly_encoded(const subject &s, const StripeView &stripe, const Bytes &rows) {
    const Code code = make_code(s, {stripe.k, stripe.m, stripe.size}, rows);
    return stripe.is_encoded(rows) &&
           gf2n_erasure_verify(code.get(), stripe.shards.data(), stripe.size) == GF2N_OK;
}

void read_parity(const StripeView &stripe) {
    for (size_t p = 0; p < stripe.m; p++) {
        const volatile uint8_t *parity = stripe.shards[stripe.k + p];
        for (size_t at = 0, size = stripe.size; at < size; at += 64)
            static_cast<void>(parity[at]);
    }
}

void place_in_arena(StripeView &stripe, Shape shape) {
    const size_t stride = shape.size + (shape.is_unaligned ? 64 : 0);
    const size_t size = stripe.shards.size() * stride;
    uint8_t *start = shape.use == Use::in_turn ? arena_next(size) : arena_start(size);
    for (size_t i = 0; i < stripe.shards.size(); i++)
        stripe.shards[i] = start + i * stride + shape.offset(i);
}

} // namespace bench
