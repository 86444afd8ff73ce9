// HAIL's dispersal code, in the three forms of figures 8 to 10 of Luo, Bowers, Oprea and Xu. As
// there, a call handles 4 KiB of each column, and the pads are left out.
//
//   tag64/64   their (64,64), which gf2n-hail uses
//   tag64/32   their (32,64): each column is two of GF(2^32), so the matrix is four times as large
//   tag32/32   their (32,32)
#include "erasure/stripe.hpp"

namespace bench {
namespace {

constexpr size_t block_size = 4 * kibibyte;

struct Form {
    const subject *field;
    size_t pieces; // shards in a column
};

struct Columns {
    size_t inputs, outputs;

    [[nodiscard]] std::string name() const {
        return std::to_string(inputs) + "+" + std::to_string(outputs);
    }
};

using Loss = std::pair<size_t, size_t>; // two columns

// Each row is the powers of a random point, from the first.
Bytes powers_of_points(const reference &ref, size_t k, size_t m) {
    const Bytes points = random_nonzero_elements(ref, m);
    Bytes rows(k * m * ref.size);
    for (size_t p = 0; p < m; p++) {
        const uint8_t *point = &points[p * ref.size];
        uint8_t *row = &rows[p * k * ref.size];
        std::copy_n(point, ref.size, row);
        for (size_t i = 1; i < k; i++)
            reference_mul(&ref, row + i * ref.size, row + (i - 1) * ref.size, point);
    }
    return rows;
}

// If the code or a plan cannot be made, every call on it fails, and so does the check.
struct Dispersal {
    size_t pieces;
    Stripe stripe;
    Bytes rows;
    Code code;

    Dispersal(Form form, Columns columns)
        : pieces(form.pieces),
          stripe(form.field->ref,
                 {columns.inputs * pieces, columns.outputs * pieces, block_size / pieces}),
          rows(powers_of_points(stripe.ref, stripe.k, stripe.m)),
          code(make_code(*form.field, {stripe.k, stripe.m, stripe.size}, rows)) {}

    [[nodiscard]] bool encode() const {
        return gf2n_erasure_encode(code.get(), stripe.shards.data(), stripe.size) == GF2N_OK;
    }

    [[nodiscard]] bool is_lost(Loss loss, size_t shard) const {
        return shard / pieces == loss.first || shard / pieces == loss.second;
    }

    [[nodiscard]] Plan plan(Loss loss) const {
        bool present[32] = {};
        bool wanted[32] = {};
        for (size_t shard = 0; shard < stripe.shards.size(); shard++) {
            wanted[shard] = is_lost(loss, shard);
            present[shard] = !wanted[shard];
        }
        gf2n_erasure_plan *made = nullptr;
        gf2n_erasure_plan_new(&made, code.get(), present, wanted);
        return {made, gf2n_erasure_plan_free};
    }

    [[nodiscard]] bool restores(const Plan &plan, Loss loss) const {
        const std::vector<Bytes> original = stripe.memory;
        for (size_t shard = 0; shard < stripe.shards.size(); shard++)
            if (is_lost(loss, shard))
                std::fill_n(stripe.shards[shard], stripe.size, 0);
        return gf2n_erasure_plan_run(plan.get(), stripe.shards.data(), stripe.size) == GF2N_OK &&
               stripe.memory == original;
    }
};

void time_encode(Timer &timer, Form form, Columns columns) {
    const Dispersal d(form, columns);
    bool encoded = false;
    d.stripe.measure(
        timer, [&] { encoded = d.encode(); },
        [&] { return encoded && d.stripe.is_encoded(d.rows); });
}

// One run rebuilds each of the losses in turn. They are solved beforehand, as for a whole file.
void time_decode(Timer &timer, Form form, Columns columns, const std::vector<Loss> &losses) {
    const Dispersal d(form, columns);
    bool right = d.encode();
    std::vector<Plan> plans;
    for (const Loss &loss : losses) {
        plans.push_back(d.plan(loss));
        right = right && d.restores(plans.back(), loss);
    }
    const size_t bytes = losses.size() * d.stripe.k * d.stripe.size;
    timer.measure(
        bytes / d.stripe.ref.size, bytes,
        [&] {
            for (const Plan &plan : plans)
                gf2n_erasure_plan_run(plan.get(), d.stripe.shards.data(), d.stripe.size);
        },
        [&] { return right && d.stripe.is_encoded(d.rows); });
}

std::vector<Loss> every_loss(Columns columns) {
    std::vector<Loss> losses;
    for (size_t second = 1; second < columns.inputs + columns.outputs; second++)
        for (size_t first = 0; first < second; first++)
            losses.emplace_back(first, second);
    return losses;
}

void add_form(Form form) {
    const unsigned degree = form.field->ref.degree;
    const std::string suffix =
        "-tag" + std::to_string(degree * form.pieces) + "/" + form.field->name;
    const auto add_decode = [&](const std::string &kind, Columns columns,
                                const std::vector<Loss> &losses) {
        add("hail-decode-" + kind + columns.name() + suffix,
            [=](Timer &t) { time_decode(t, form, columns, losses); });
    };
    for (const size_t inputs : {2U, 4U, 8U, 12U}) {
        for (const size_t outputs : {1U, 2U, 3U, 4U}) {
            const Columns columns = {inputs, outputs};
            if (degree != 64 && outputs != 2)
                continue;
            add("hail-encode-" + columns.name() + suffix,
                [=](Timer &t) { time_encode(t, form, columns); });
            if (outputs >= 2)
                add_decode("", columns, every_loss(columns));
        }
        if (degree != 64)
            continue;
        add_decode("in-in-", {inputs, 2}, {{0, 1}});
        add_decode("in-out-", {inputs, 2}, {{0, inputs}});
        add_decode("out-out-", {inputs, 2}, {{inputs, inputs + 1}});
    }
}

void add_benchmarks() {
    for (const subject *s : default_fields()) {
        if (s->ref.degree == 32)
            add_form({s, 2});
        if (s->ref.degree == 32 || s->ref.degree == 64)
            add_form({s, 1});
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
