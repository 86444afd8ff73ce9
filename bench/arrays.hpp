#pragma once

#include "elementwise.hpp"

namespace bench {

// A handle's function on Elementwise's operands. Each call takes `length` of them, but for the
// last.
void time_elementwise(Timer &timer, const gf2n_field *f, const reference &ref, Operation operation,
                      size_t length = Elementwise::count);

} // namespace bench
