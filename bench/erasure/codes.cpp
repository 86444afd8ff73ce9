// Erasure codes. Encoding uses a random matrix unless its name says otherwise.
#include "erasure/coding.hpp"

namespace bench {
namespace {

Code make_cauchy_code(const subject &s, Shape shape) {
    gf2n_erasure *code = nullptr;
    gf2n_erasure_new(&code, s.field, shape.k, shape.m, GF2N_MATRIX_CAUCHY);
    return {code, gf2n_erasure_free};
}

Bytes rows_of(const subject &s, Shape shape, const Code &code) {
    Bytes rows(shape.k * shape.m * s.size);
    if (code)
        gf2n_erasure_rows(code.get(), rows.data());
    return rows;
}

void time_code(Timer &timer, const subject &s, Shape shape, const Code &code) {
    time_coding(timer, s, shape, Job::encode, rows_of(s, shape, code),
                [c = code.get()](uint8_t **shards, size_t size) {
                    return gf2n_erasure_encode(c, shards, size) == GF2N_OK;
                });
}

void time_encode(Timer &timer, const subject &s, Shape shape) {
    time_code(timer, s, shape, make_code(s, shape, random_rows(s, shape)));
}

void time_cauchy_encode(Timer &timer, const subject &s, Shape shape) {
    time_code(timer, s, shape, make_cauchy_code(s, shape));
}

void time_plan_run(Timer &timer, const subject &s, Shape shape) {
    const Code code = make_cauchy_code(s, shape);
    const auto wanted = std::make_unique<bool[]>(shape.k + shape.m);
    const auto present = std::make_unique<bool[]>(shape.k + shape.m);
    for (size_t i = 0; i < shape.k + shape.m; i++) {
        wanted[i] = is_lost(shape, i);
        present[i] = !wanted[i];
    }
    gf2n_erasure_plan *made = nullptr;
    gf2n_erasure_plan_new(&made, code.get(), present.get(), wanted.get());
    const Plan plan(made, gf2n_erasure_plan_free);
    time_coding(timer, s, shape, Job::rebuild, rows_of(s, shape, code),
                [made](uint8_t **shards, size_t size) {
                    return gf2n_erasure_plan_run(made, shards, size) == GF2N_OK;
                });
}

void time_our_update(Timer &timer, const subject &s, Shape shape) {
    const Bytes rows = random_rows(s, shape);
    const Code code = make_code(s, shape, rows);
    time_update(
        timer, s, shape, rows,
        [c = code.get()](size_t index, const uint8_t *delta, uint8_t **parity, size_t size) {
            gf2n_erasure_update(c, index, delta, parity, size);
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
        : stripe(s.ref, usual_shape), code(make_cauchy_code(s, usual_shape)) {
        gf2n_erasure_encode(code.get(), stripe.shards.data(), stripe.size);
        original = stripe.memory;
        std::fill(std::begin(present), std::end(present), true);
    }

    void lose_data() {
        for (size_t i = 0; i < stripe.k; i++) {
            present[i] = !is_lost(usual_shape, i);
            if (!present[i])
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
    gf2n_erasure_correct(e.code.get(), e.stripe.shards.data(), e.present, e.flags, e.stripe.size);
    e.measure(timer, correct);
}

void add_field(const subject *s) {
    const auto add_work = [&](const std::string &work, auto time, Shape shape) {
        add(work + "-" + shape.name() + "/" + s->name, [=](Timer &t) { time(t, *s, shape); });
    };
    add_work("encode", time_encode, usual_shape);
    if (gf2n_field_backend(s->field) != GF2N_BACKEND_AUTO)
        return;
    for (const Shape shape : other_shapes)
        add_work("encode", time_encode, shape);
    for (const Shape shape : update_shapes)
        add_work("update", time_our_update, shape);
    add_work("encode-cauchy", time_cauchy_encode, usual_shape);
    add_work("plan-run", time_plan_run, usual_shape);

    const std::string suffix = "-" + usual_shape.name() + "/" + s->name;
    add("rebuild" + suffix, [=](Timer &t) { time_rebuild(t, *s); });
    add("verify" + suffix, [=](Timer &t) { time_verify(t, *s); });
    add("correct-clean" + suffix, [=](Timer &t) { time_correct(t, *s, false); });
    add("correct-shard" + suffix, [=](Timer &t) { time_correct(t, *s, true); });

    if (!is_default_field(s) || (s->size & (s->size - 1)) != 0)
        return;
    for (const Shape shape : arena_shapes)
        add_work("encode", time_encode, shape);
    add_work("plan-run", time_plan_run, memory_shape);
}

void add_benchmarks() {
    for (const subject *s : subjects())
        if (has_erasure_codes(s))
            add_field(s);
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
