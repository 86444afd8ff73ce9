// The shards and the check that every erasure benchmark shares, ours and the peers'.
#pragma once

#include <algorithm>
#include <memory>

#include "erasure/shapes.hpp"
#include "harness.hpp"

namespace bench {

using Code = std::unique_ptr<gf2n_erasure, decltype(&gf2n_erasure_free)>;
using Plan = std::unique_ptr<gf2n_erasure_plan, decltype(&gf2n_erasure_plan_free)>;

inline Bytes random_rows(const subject &s, Shape shape) {
    return random_data(shape.k * shape.m * s.size);
}

// If it cannot be made, every call on it fails, and so does the check.
inline Code make_code(const subject &s, Shape shape, const Bytes &rows) {
    gf2n_erasure *code = nullptr;
    gf2n_erasure_new_matrix(&code, s.field, shape.k, shape.m, rows.data());
    return {code, gf2n_erasure_free};
}

// Shards whose bytes something else owns.
struct StripeView {
    const reference &ref;
    size_t k, m, size;
    std::vector<uint8_t *> shards;

    StripeView(const reference &field, Shape shape)
        : ref(field), k(shape.k), m(shape.m), size(shape.size / ref.size * ref.size),
          shards(k + m) {}

    // Speeds count the data alone.
    void measure(Timer &timer, const std::function<void()> &work,
                 const std::function<bool()> &is_right) const {
        timer.measure(k * size / ref.size, k * size, work, is_right);
    }

    // Whether the parity is the matrix times the data, at a sample of positions. An implementation
    // that lays out its elements differently gives `read` to turn one into a packed element.
    [[nodiscard]] bool is_encoded(
        const Bytes &rows, const std::function<void(uint8_t *)> &read = [](uint8_t *) {}) const {
        const size_t count = size / ref.size;
        for (const size_t position : {size_t{0}, count / 3, count / 2 + 1, count - 1}) {
            Bytes column((k + m) * ref.size);
            for (size_t i = 0; i < k + m; i++) {
                std::copy_n(shards[i] + position * ref.size, ref.size, &column[i * ref.size]);
                read(&column[i * ref.size]);
            }
            for (size_t p = 0; p < m; p++) {
                element sum;
                reference_dot(&ref, sum, &rows[p * k * ref.size], column.data(), k);
                if (!std::equal(sum, sum + ref.size, &column[(k + p) * ref.size]))
                    return false;
            }
        }
        return true;
    }
};

// Each shard is allocated on its own, and holds random bytes.
struct Stripe : StripeView {
    std::vector<Bytes> memory;

    Stripe(const reference &field, Shape shape) : StripeView(field, shape) {
        for (size_t i = 0; i < k + m; i++) {
            memory.push_back(random_data(shape.offset(i) + size));
            shards[i] = &memory.back()[shape.offset(i)];
        }
    }
};

} // namespace bench
