// The shards and the check that every erasure benchmark shares, ours and the peers'.
#pragma once

#include <algorithm>
#include <memory>

#include "harness.hpp"

namespace bench {

using Code = std::unique_ptr<gf2n_erasure, decltype(&gf2n_erasure_free)>;
using Plan = std::unique_ptr<gf2n_erasure_plan, decltype(&gf2n_erasure_plan_free)>;

constexpr size_t kibibyte = 1024;

struct Shape {
    size_t k, m, size;
    bool is_unaligned = false;

    // As in 10+4-64k and 10+4-1000-unaligned.
    [[nodiscard]] std::string name() const {
        return std::to_string(k) + "+" + std::to_string(m) + "-" +
               (size % kibibyte == 0 ? std::to_string(size / kibibyte) + "k"
                                     : std::to_string(size)) +
               (is_unaligned ? "-unaligned" : "");
    }
};

inline constexpr size_t usual_size = 64 * kibibyte;
inline constexpr Shape usual_shape = {10, 4, usual_size};
inline constexpr Shape other_shapes[] = {{4, 2, usual_size},
                                         {6, 3, usual_size},
                                         {8, 1, usual_size},
                                         {17, 3, usual_size},
                                         {13, 7, usual_size},
                                         {100, 40, 4 * kibibyte},
                                         {10, 4, 64},
                                         {10, 4, 1000},
                                         {10, 4, 4 * kibibyte},
                                         {10, 4, 640 * kibibyte},
                                         {10, 4, 1024 * kibibyte},
                                         {10, 4, usual_size, true}};

// Each shard is allocated on its own, and holds random bytes.
struct Stripe {
    const reference &ref;
    size_t k, m, size;
    std::vector<Bytes> memory;
    std::vector<uint8_t *> shards;

    Stripe(const reference &field, Shape shape)
        : ref(field), k(shape.k), m(shape.m), size(shape.size / ref.size * ref.size) {
        for (size_t i = 0; i < k + m; i++) {
            const size_t offset = shape.is_unaligned ? (6 * i + 1) % 64 : 0;
            memory.push_back(random_data(offset + size));
            shards.push_back(&memory.back()[offset]);
        }
    }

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

} // namespace bench
