// Times a coder on a wide shape. Ours and the peers' go through the same code, on the same bytes.
#pragma once

#include "erasure/coding.hpp"

namespace bench {

// It encodes or rebuilds, and returns whether it could. Unless `must_store`, a peer may leave the
// result in buffers of its own.
using WideCoder = std::function<bool(Job job, bool must_store)>;

// Makes a coder for shards that lie end to end, or an empty one if it cannot take the shape.
using WideOpener = std::function<WideCoder(Shape shape, uint8_t *shards, const bool *present)>;

// Adds both jobs, as in wide-encode-1000+200-1k/16/auto, for each shape of so many shards.
void add_wide_benchmarks(const std::string &subject, size_t least_shards, size_t most_shards,
                         const WideOpener &open);

} // namespace bench
