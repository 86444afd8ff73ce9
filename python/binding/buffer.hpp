// A Python object's memory, borrowed. It can be neither freed nor resized until it is given back.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>

#include "failure.hpp"

namespace binding {

namespace nb = nanobind;

enum class Access { read, write };

// What a message calls an object: "data", or "data[3]".
struct Name {
    const char *argument;
    Py_ssize_t index = -1;
};
std::ostream &operator<<(std::ostream &text, Name name);

class Buffer {
public:
    Buffer() = default;
    Buffer(const Buffer &) = delete; // a view may point into itself
    Buffer &operator=(const Buffer &) = delete;
    ~Buffer() {
        PyBuffer_Release(&view_);
    }

    // Takes any shape and strides. Python objects are refused: their bytes are addresses.
    void borrow_strided(nb::handle object, Access access, Name name);
    void borrow_contiguous(nb::handle object, Access access, Name name);

    const Py_buffer &view() const {
        return view_;
    }
    uint8_t *bytes() const {
        return static_cast<uint8_t *>(view_.buf);
    }
    size_t size() const {
        return static_cast<size_t>(view_.len);
    }

    bool overlaps(const Buffer &other) const;

private:
    void borrow(nb::handle object, int flags, Name name);

    Py_buffer view_{};
};

} // namespace binding
