// The operands and the check of the benchmarks on 4096 elements of GF(2^8), ours and the peers'.
#pragma once

#include "elementwise.hpp"

namespace bench {

constexpr size_t byte_array_size = 4096;

// work(r, a, b) fills r. An inverse is that of a.
template <typename Work>
void add_byte_array(Operation operation, const std::string &implementation, Work work) {
    add(name_of(operation) + "-4k/8/" + implementation, [=](Timer &timer) {
        reference ref;
        reference_open(&ref, "x^8+x^4+x^3+x^2+1");
        const Elementwise job{ref, operation, random_nonzero_elements(ref, byte_array_size),
                              random_nonzero_elements(ref, byte_array_size)};
        Bytes r(byte_array_size);
        timer.measure(
            r.size(), r.size(), [&] { work(r.data(), job.a.data(), job.b.data()); },
            [&] {
                for (size_t i = 0; i < r.size(); i += 13)
                    if (!job.is_right(&r[i], &job.a[i], &job.b[i]))
                        return false;
                return true;
            });
    });
}

// The same for a function of one pair of elements.
template <typename Function>
void add_byte_loop(Operation operation, const std::string &implementation, Function function) {
    add_byte_array(operation, implementation, [=](uint8_t *r, const uint8_t *a, const uint8_t *b) {
        for (size_t i = 0; i < byte_array_size; i++)
            r[i] = function(a[i], b[i]);
    });
}

} // namespace bench
