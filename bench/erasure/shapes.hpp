// The shapes of stripe that are timed, and where their bytes are when a call begins.
#pragma once

#include <string>

namespace bench {

constexpr size_t kibibyte = 1024;
constexpr size_t mebibyte = 1024 * kibibyte;

enum class Use {
    again,  // one stripe again and again, so in cache if it fits
    in_turn // the stripes of the whole arena in turn, so from memory
};

struct Shape {
    size_t k, m, size;
    Use use = Use::again;
    bool is_unaligned = false;
    bool is_read = false;        // what each call wrote, before the next
    bool has_mixed_loss = false; // a wide code loses parity as well as data

    // As in 10+4-410, 10+4-64k-read and 10+4-memory-unaligned. Shards from memory have one size.
    [[nodiscard]] std::string name() const {
        const std::string bytes =
            size % kibibyte == 0 ? std::to_string(size / kibibyte) + "k" : std::to_string(size);
        return std::to_string(k) + "+" + std::to_string(m) + "-" +
               (use == Use::in_turn ? "memory" : bytes) + (is_read ? "-read" : "") +
               (is_unaligned ? "-unaligned" : "") + (has_mixed_loss ? "-mixed" : "");
    }

    // How far past a cache line a shard starts.
    [[nodiscard]] size_t offset(size_t shard) const {
        return is_unaligned ? (6 * shard + 1) % 64 : 0;
    }
};

inline constexpr size_t usual_size = 64 * kibibyte;
inline constexpr Shape usual_shape = {10, 4, usual_size};
inline constexpr Shape memory_shape = {10, 4, mebibyte, Use::in_turn};

// Encoding takes these in every field.
inline constexpr Shape other_shapes[] = {{4, 2, usual_size},
                                         {6, 3, usual_size},
                                         {8, 1, usual_size},
                                         {17, 3, usual_size},
                                         {13, 7, usual_size},
                                         {100, 40, 4 * kibibyte},
                                         {10, 4, 64},
                                         {10, 4, 256},
                                         {10, 4, 410},
                                         {10, 4, 1408},
                                         {10, 4, 4 * kibibyte},
                                         {10, 4, mebibyte},
                                         {10, 4, usual_size, Use::again, true}};

// And these in the default fields whose degrees are powers of two.
inline constexpr Shape arena_shapes[] = {memory_shape,
                                         {4, 2, mebibyte, Use::in_turn},
                                         {13, 7, mebibyte, Use::in_turn},
                                         {10, 4, mebibyte, Use::in_turn, true},
                                         {10, 4, mebibyte, Use::in_turn, false, true},
                                         {10, 4, usual_size, Use::again, false, true},
                                         {10, 4, 256 * kibibyte, Use::again, false, true},
                                         {10, 4, mebibyte, Use::again, false, true},
                                         {10, 4, 4 * mebibyte, Use::again, false, true}};

inline constexpr Shape update_shapes[] = {{10, 4, 410}, {10, 4, 4 * kibibyte}, usual_shape};

// Rebuilding replaces the first m data shards of even index.
constexpr bool is_lost(Shape shape, size_t shard) {
    return shard < 2 * shape.m && shard % 2 == 0;
}

} // namespace bench
