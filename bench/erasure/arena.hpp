// One stretch of random bytes, far larger than the caches, that all the large benchmarks share.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

// In bytes. It may be set only before the arena is first used.
size_t &arena_size();

// Both return `size` bytes that start on a page. The arena grows if one request is larger than it.

// The same bytes each time.
uint8_t *arena_start(size_t size);
// The bytes after those of the last call, by whichever benchmark, so those longest out of use.
uint8_t *arena_next(size_t size);

} // namespace bench
