// Erasure codes. Encoding uses a random matrix unless its name says otherwise.
#include "stripe.hpp"

namespace bench {
namespace {

// If it cannot be made, every call on it fails, and so does the check.
Code make_code(const subject &s, Shape shape, bool cauchy) {
    gf2n_erasure *code = nullptr;
    if (cauchy)
        gf2n_erasure_new(&code, s.field, shape.k, shape.m, GF2N_MATRIX_CAUCHY);
    else
        gf2n_erasure_new_matrix(&code, s.field, shape.k, shape.m,
                                random_data(shape.k * shape.m * s.size).data());
    return {code, gf2n_erasure_free};
}

void time_encode(Timer &timer, const subject &s, Shape shape, bool cauchy) {
    const Stripe stripe(s.ref, shape);
    const Code code = make_code(s, shape, cauchy);
    gf2n_status status = GF2N_OK;
    stripe.measure(
        timer, [&] { status = gf2n_erasure_encode(code.get(), stripe.shards.data(), stripe.size); },
        [&] {
            Bytes rows(shape.k * shape.m * s.size);
            if (status == GF2N_OK)
                gf2n_erasure_rows(code.get(), rows.data());
            return status == GF2N_OK && stripe.is_encoded(rows);
        });
}

// An encoded stripe of the usual shape, which each run must leave as it was encoded.
struct Encoded {
    Stripe stripe;
    Code code;
    std::vector<Bytes> original;
    bool present[usual_shape.k + usual_shape.m] = {};
    bool flags[usual_shape.k + usual_shape.m] = {};

    explicit Encoded(const subject &s)
        : stripe(s.ref, usual_shape), code(make_code(s, usual_shape, true)) {
        gf2n_erasure_encode(code.get(), stripe.shards.data(), stripe.size);
        original = stripe.memory;
        std::fill(std::begin(present), std::end(present), true);
    }

    void lose_data() {
        for (size_t i = 0; i < 2 * stripe.m; i += 2) {
            present[i] = false;
            flags[i] = true;
            std::fill_n(stripe.shards[i], stripe.size, 0);
        }
    }

    template <typename Work> void measure(Timer &timer, Work work, bool is_ready = true) {
        gf2n_status status = GF2N_OK;
        stripe.measure(
            timer, [&] { status = work(stripe.shards.data(), stripe.size); },
            [&] { return is_ready && status == GF2N_OK && stripe.memory == original; });
    }

    void flip_last_bit() const {
        stripe.shards[0][stripe.size - 1] ^= 1;
    }
};

// Solving for the lost shards is part of each run.
void time_rebuild(Timer &timer, const subject &s) {
    Encoded e(s);
    e.lose_data();
    e.measure(timer, [&](auto shards, size_t size) {
        return gf2n_erasure_rebuild(e.code.get(), shards, e.present, size);
    });
}

void time_plan_run(Timer &timer, const subject &s) {
    Encoded e(s);
    e.lose_data();
    gf2n_erasure_plan *made = nullptr;
    gf2n_erasure_plan_new(&made, e.code.get(), e.present, e.flags);
    const Plan plan(made, gf2n_erasure_plan_free);
    e.measure(timer, [&](auto shards, size_t size) {
        return gf2n_erasure_plan_run(plan.get(), shards, size);
    });
}

// The speed counts the one shard that changed.
void time_update(Timer &timer, const subject &s) {
    Encoded e(s);
    const Bytes delta = random_data(e.stripe.size);
    uint8_t *const *shards = e.stripe.shards.data();
    timer.measure(
        delta.size() / s.size, delta.size(),
        [&] {
            gf2n_erasure_update(e.code.get(), 3, delta.data(), shards + e.stripe.k, delta.size());
        },
        [&] {
            Bytes rows(e.stripe.k * e.stripe.m * s.size);
            gf2n_erasure_rows(e.code.get(), rows.data());
            for (size_t i = 0; i < delta.size(); i++)
                shards[3][i] ^= delta[i];
            return e.stripe.is_encoded(rows);
        });
}

// Doing nothing would pass on a sound stripe, so this and the next first show the call a bad one.
void time_verify(Timer &timer, const subject &s) {
    Encoded e(s);
    const auto verify = [&](auto shards, size_t size) {
        return gf2n_erasure_verify(e.code.get(), shards, size);
    };
    e.flip_last_bit();
    const bool notices = verify(e.stripe.shards.data(), e.stripe.size) == GF2N_ERR_CORRUPT;
    e.flip_last_bit();
    e.measure(timer, verify, notices);
}

// Each run repairs the damage, so doing it again is part of the time.
void time_correct(Timer &timer, const subject &s, bool damaged) {
    Encoded e(s);
    const Bytes rubbish = random_data(damaged ? e.stripe.size : 0);
    const auto correct = [&](auto shards, size_t size) {
        std::copy(rubbish.begin(), rubbish.end(), shards[3]);
        return gf2n_erasure_correct(e.code.get(), shards, e.present, e.flags, size);
    };
    e.flip_last_bit();
    correct(e.stripe.shards.data(), e.stripe.size);
    e.measure(timer, correct);
}

void add_benchmarks() {
    for (const subject *s : subjects()) {
        if (!has_erasure_codes(s))
            continue;
        const std::string suffix = "-" + usual_shape.name() + "/" + s->name;
        add("encode" + suffix, [=](Timer &t) { time_encode(t, *s, usual_shape, false); });
        if (gf2n_field_backend(s->field) != GF2N_BACKEND_AUTO)
            continue;
        for (const Shape shape : other_shapes)
            add("encode-" + shape.name() + "/" + s->name,
                [=](Timer &t) { time_encode(t, *s, shape, false); });
        add("encode-cauchy" + suffix, [=](Timer &t) { time_encode(t, *s, usual_shape, true); });
        add("rebuild" + suffix, [=](Timer &t) { time_rebuild(t, *s); });
        add("plan-run" + suffix, [=](Timer &t) { time_plan_run(t, *s); });
        add("update" + suffix, [=](Timer &t) { time_update(t, *s); });
        add("verify" + suffix, [=](Timer &t) { time_verify(t, *s); });
        add("correct-clean" + suffix, [=](Timer &t) { time_correct(t, *s, false); });
        add("correct-shard" + suffix, [=](Timer &t) { time_correct(t, *s, true); });
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
