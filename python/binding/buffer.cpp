#include "buffer.hpp"

#include <algorithm>

namespace binding {
namespace {

// In a format of the struct module, O is an object, except in the :name: of a member.
bool holds_objects(const char *format) {
    bool in_name = false;
    for (; format != nullptr && *format != '\0'; format++) {
        if (*format == ':')
            in_name = !in_name;
        else if (*format == 'O' && !in_name)
            return true;
    }
    return false;
}

} // namespace

std::ostream &operator<<(std::ostream &text, Name name) {
    text << name.argument;
    return name.index < 0 ? text : text << '[' << name.index << ']';
}

void Buffer::borrow(nb::handle object, int flags, Name name) {
    PyBuffer_Release(&view_);
    if (PyObject_GetBuffer(object.ptr(), &view_, flags) != 0) {
        view_ = {};
        const nb::python_error cause;
        throw Mismatch(sentence(name, " is no buffer: ", nb::str(cause.value()).c_str()));
    }
}

void Buffer::borrow_strided(nb::handle object, Access access, Name name) {
    // NumPy takes long to spell a format out, and items of one byte need none.
    borrow(object, PyBUF_STRIDES, name);
    if (view_.itemsize != 1)
        borrow(object, PyBUF_RECORDS_RO, name);
    if (holds_objects(view_.format))
        throw Mismatch(sentence(name, " holds Python objects, not bytes"));
    if (access == Access::write && view_.readonly != 0)
        throw Mismatch(sentence(name, " is read-only"));
}

void Buffer::borrow_contiguous(nb::handle object, Access access, Name name) {
    borrow_strided(object, access, name);
    if (PyBuffer_IsContiguous(&view_, 'C') == 0)
        throw Failure(GF2N_ERR_ARGUMENT,
                      sentence(name, " is not contiguous: copy it with numpy.ascontiguousarray"));
}

bool Buffer::overlaps(const Buffer &other) const {
    const auto mine = reinterpret_cast<uintptr_t>(bytes());
    const auto theirs = reinterpret_cast<uintptr_t>(other.bytes());
    return std::max(mine, theirs) < std::min(mine + size(), theirs + other.size());
}

} // namespace binding
