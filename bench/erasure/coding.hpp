// Times a coder on a shape. Ours and the peers' go through the same code, so they get the same
// alignment, the same treatment and the same checks, and in the arena the very same bytes.
//
// Each `work` takes the k + m shards and their size, and returns whether it succeeded. `rows` is
// the code's matrix.
#pragma once

#include "erasure/arena.hpp"
#include "erasure/stripe.hpp"

namespace bench {

// Short calls are timed several at once, so that the harness adds nothing to them. The count is
// odd, as two updates would cancel.
inline size_t calls_in_a_run(Shape shape) {
    return 8 * kibibyte / shape.size | 1;
}

// Whether the sampled positions match the reference, and every byte matches libgf2n's parity.
bool is_wholly_encoded(const subject &s, const StripeView &stripe, const Bytes &rows);

// Loads a byte of each cache line: the least that a reader does, so it hides no difference.
void read_parity(const StripeView &stripe);

// Lays the shards end to end in the arena, as a store cuts up a buffer. They move on at each call
// if the shape is used in turn.
void place_in_arena(StripeView &stripe, Shape shape);

enum class Job { encode, rebuild };

// Any k shards decide the others, so rebuilding from random shards also leaves an encoded stripe.
template <typename Work>
void time_coding(Timer &timer, const subject &s, Shape shape, Job job, const Bytes &rows,
                 Work work) {
    const bool is_in_arena = shape.use == Use::in_turn || shape.is_read;
    const Stripe own(s.ref, is_in_arena ? Shape{} : shape);
    StripeView stripe(s.ref, shape);
    if (is_in_arena)
        place_in_arena(stripe, shape);
    else
        stripe.shards = own.shards;

    // The arena may hold the right answer from an earlier run.
    for (size_t i = 0; i < shape.k + shape.m; i++)
        if (job == Job::encode ? i >= shape.k : is_lost(shape, i))
            std::fill_n(stripe.shards[i], stripe.size, 0);
    const bool is_right =
        work(stripe.shards.data(), stripe.size) && is_wholly_encoded(s, stripe, rows);

    // A run from memory is long enough to push its own writes out of the cache, and to pay for
    // that.
    const size_t calls =
        shape.use == Use::in_turn
            ? 1 + arena_size() / 8 / std::max<size_t>((shape.k + shape.m) * shape.size, 1)
            : calls_in_a_run(shape);
    const size_t bytes = calls * stripe.k * stripe.size;
    timer.measure(
        bytes / s.size, bytes,
        [&] {
            for (size_t call = 0; call < calls; call++) {
                if (shape.use == Use::in_turn)
                    place_in_arena(stripe, shape);
                work(stripe.shards.data(), stripe.size);
                if (shape.is_read)
                    read_parity(stripe);
            }
        },
        [&] { return is_right && is_wholly_encoded(s, stripe, rows); });
}

// Here `work` takes the index of a data shard, its change, the parity shards and their size. The
// speed counts the one shard that changed.
template <typename Work>
void time_update(Timer &timer, const subject &s, Shape shape, const Bytes &rows, Work work) {
    constexpr size_t changed = 3;
    Stripe stripe(s.ref, shape);
    Bytes delta = random_data(stripe.size);
    const size_t calls = calls_in_a_run(shape);
    gf2n_erasure_encode(make_code(s, shape, rows).get(), stripe.shards.data(), stripe.size);
    for (size_t i = 0; i < delta.size(); i++)
        stripe.shards[changed][i] ^= delta[i];
    timer.measure(
        calls * stripe.size / s.size, calls * stripe.size,
        [&] {
            for (size_t call = 0; call < calls; call++)
                work(changed, delta.data(), &stripe.shards[stripe.k], stripe.size);
        },
        [&] { return is_wholly_encoded(s, stripe, rows); });
}

} // namespace bench
