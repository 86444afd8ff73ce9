// The shards of one call, borrowed from what the user passed.
#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

#include "buffer.hpp"

namespace binding {

struct ShardRules {
    const char *name;
    size_t count;
    size_t element_size;
    Access access = Access::read;
    bool may_be_absent = false; // None stands for such a shard
};

class Shards {
public:
    // From one two-dimensional buffer with a shard in each row, or from a sequence of buffers.
    Shards(nb::handle object, const ShardRules &rules);

    // An absent shard's is NULL, and no other is.
    uint8_t *const *pointers() const {
        return pointers_.data();
    }
    size_t count() const {
        return pointers_.size();
    }
    size_t size() const {
        return size_;
    }
    std::unique_ptr<bool[]> presence() const;

    void require_size_of(const Shards &other) const;
    // For shards that will be written: none may overlap another, or one of the inputs.
    void require_apart_from(std::initializer_list<const Shards *> inputs) const;

private:
    void take_rows(nb::handle array);
    void take_each(nb::handle sequence);
    void require_count(size_t given) const;

    ShardRules rules_;
    Buffer array_;
    std::unique_ptr<Buffer[]> each_;
    std::vector<uint8_t *> pointers_;
    size_t size_ = 0;
};

// An uninitialized NumPy array of bytes. find_numpy must have been called.
nb::object new_shards(size_t count, size_t size);
void find_numpy();

} // namespace binding
