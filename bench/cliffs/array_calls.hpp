// Every array function of one field, on any length of the same operands.
#pragma once

#include "harness.hpp"

namespace bench {

// The first six are those of Operation. The last is what a user could write in place of scale_add.
enum class Call { add, mul, sqr, sqrt, inv, div, scale, scale_add, dot, horner, mul_then_add };

std::string name_of(Call call);

class ArrayCalls {
public:
    ArrayCalls(const gf2n_field *field, size_t longest);

    // The time of one call, as the mean of `repeats`.
    double seconds(Call call, size_t length, size_t repeats);

    // Makes the call, and checks it against the reference.
    bool is_right(Call call, size_t length);

private:
    void run(Call call, size_t length, size_t repeats);

    const gf2n_field *field_;
    reference ref_;
    Bytes a_, b_;
    Bytes factors_; // the first element of b, over and over
    Bytes products_, result_;
};

} // namespace bench
