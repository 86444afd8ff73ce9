// The operands and the check that every element-by-element benchmark shares, ours and the peers'.
#pragma once

#include "harness.hpp"

namespace bench {

enum class Operation { add, mul, sqr, sqrt, inv, div };

inline std::string name_of(Operation operation) {
    static const char *const names[] = {"add", "mul", "sqr", "sqrt", "inv", "div"};
    return names[static_cast<int>(operation)];
}

struct Elementwise {
    static constexpr size_t count = 1024;

    const reference &ref;
    Operation operation;
    Bytes a = random_nonzero_elements(ref, count);
    Bytes b = random_nonzero_elements(ref, count);

    // result(i, packed) writes the i-th result of the work as a packed element.
    void measure(Timer &timer, const std::function<void()> &work,
                 const std::function<void(size_t, uint8_t *)> &result) const {
        timer.measure(count, a.size(), work, [&] {
            // The reference is slow, so it takes a sample that reaches every lane and both ends.
            for (size_t i = 0; i < count; i += 31) {
                element packed;
                result(i, packed);
                if (!is_right(packed, &a[i * ref.size], &b[i * ref.size]))
                    return false;
            }
            return true;
        });
    }

    [[nodiscard]] bool is_right(const uint8_t *r, const uint8_t *x, const uint8_t *y) const {
        switch (operation) {
        case Operation::add: return reference_is_sum(&ref, r, x, y);
        case Operation::mul: return reference_is_product(&ref, r, x, y);
        case Operation::sqr: return reference_is_product(&ref, r, x, x);
        case Operation::sqrt: return reference_is_square_root(&ref, r, x);
        case Operation::inv: return reference_is_inverse(&ref, r, x);
        case Operation::div: return reference_is_quotient(&ref, r, x, y);
        }
        return false;
    }
};

} // namespace bench
