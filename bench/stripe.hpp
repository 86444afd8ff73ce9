// The shards and the check that every erasure benchmark shares, ours and the peers'.
#pragma once

#include <algorithm>

#include "harness.hpp"

namespace bench {

struct Shape {
    size_t k, m, kibibytes;

    // As in 10+4-64k.
    [[nodiscard]] std::string name() const {
        return std::to_string(k) + "+" + std::to_string(m) + "-" + std::to_string(kibibytes) + "k";
    }
};

inline constexpr Shape usual_shape = {10, 4, 64};
inline constexpr Shape other_shapes[] = {{4, 2, 64},  {6, 3, 64}, {8, 1, 64},   {17, 3, 64},
                                         {13, 7, 64}, {10, 4, 4}, {10, 4, 1024}};

// Each shard is allocated on its own, and holds random bytes.
struct Stripe {
    const reference &ref;
    size_t k, m, size;
    std::vector<Bytes> memory;
    std::vector<uint8_t *> shards;

    Stripe(const reference &field, Shape shape)
        : ref(field), k(shape.k), m(shape.m), size(shape.kibibytes * 1024 / ref.size * ref.size) {
        for (size_t i = 0; i < k + m; i++)
            memory.push_back(random_data(size));
        for (Bytes &shard : memory)
            shards.push_back(shard.data());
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
