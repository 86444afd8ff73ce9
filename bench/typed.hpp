#pragma once

#include <cstddef>

namespace bench {

// Makes `count` calls, each of which waits for the one before. Both pointers are to gf2nN_t.
using Chain = void(void *value, const void *operands, size_t count);

// The field is an index into typed_fields.
Chain *inversion_chain(size_t field, bool vartime);

} // namespace bench
