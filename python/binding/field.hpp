// A field's handle, and buffers of its packed elements.
#pragma once

#include <gf2n/field.h>

#include <memory>

#include "buffer.hpp"

namespace binding {

// Whatever is made from a field holds a copy of this, which keeps the handle alive.
class Field {
public:
    explicit Field(gf2n_field *made) : handle_(made, gf2n_field_free) {}

    const gf2n_field *get() const {
        return handle_.get();
    }
    size_t element_size() const {
        return gf2n_field_element_size(get());
    }

    // The cost, as gil.hpp counts it, of so many products.
    double cost(double products) const {
        const auto size = static_cast<double>(element_size());
        return products * size * (1 + size / 8) / 8;
    }
    // That of one inversion or one square root, at worst.
    double cost_of_chain() const {
        return cost(gf2n_field_degree(get()));
    }

private:
    std::shared_ptr<gf2n_field> handle_;
};

class Elements : public Buffer {
public:
    Elements(const Field &field, nb::handle object, Access access);

    size_t count() const {
        return count_;
    }
    double amount() const { // for costs, which must not overflow
        return static_cast<double>(count_);
    }

    void require_count(size_t wanted) const;
    void require_shape(size_t rows, size_t columns) const;
    void require_apart_from(const Buffer &input) const;
    // For calls that go element by element: as many as the input, and either it or apart from it.
    void require_in_step_with(const Elements &input) const;

private:
    size_t count_;
};

// The methods that take the C library's array calls, and those of matrices and polynomials.
nb::class_<Field> bind_field(nb::module_ &module);
void bind_algebra(nb::class_<Field> &field);

// What is made from a field.
void bind_erasure(nb::module_ &module);
void bind_blocks(nb::module_ &module);

} // namespace binding
