// field.h. Its calls check nothing, so every length and overlap is checked here. Shapes, and the
// range of values, are the business of the Python code.
#include "field.hpp"

#include "gil.hpp"

namespace binding {

Elements::Elements(const Field &field, nb::handle object, Access access) {
    borrow_contiguous(object, access, {access == Access::write ? "the output" : "an operand"});
    count_ = size() / field.element_size();
    if (count_ * field.element_size() != size())
        throw Failure(GF2N_ERR_SIZE, sentence(size(), " bytes are no whole number of elements"));
}

void Elements::require_count(size_t wanted) const {
    if (count_ != wanted)
        throw Failure(GF2N_ERR_SIZE, sentence(wanted, " elements are needed, not ", count_));
}

void Elements::require_shape(size_t rows, size_t columns) const {
    if (columns != 0 && rows > SIZE_MAX / columns)
        throw Failure(GF2N_ERR_SIZE, sentence("no matrix is ", rows, " by ", columns));
    require_count(rows * columns);
}

void Elements::require_apart_from(const Buffer &input) const {
    if (overlaps(input))
        throw Failure(GF2N_ERR_ARGUMENT, "the output overlaps an operand");
}

void Elements::require_in_step_with(const Elements &input) const {
    input.require_count(count_);
    if (bytes() != input.bytes())
        require_apart_from(input);
}

namespace {

template <typename Make> Field make_field(Make make) {
    gf2n_field *made = nullptr;
    check(result_of(long_work, [&] { return make(&made); }));
    return Field(made);
}

Field of_degree(unsigned degree) {
    return make_field([&](gf2n_field **out) {
        return gf2n_field_new(out, degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO);
    });
}

Field of_modulus(const char *text) {
    return make_field(
        [&](gf2n_field **out) { return gf2n_field_new_modulus(out, text, GF2N_BACKEND_AUTO); });
}

// Runs dst = call(inputs...) over whole arrays. Each element costs about `products` products.
template <auto call, int products, typename... Inputs>
void by_element(const Field &f, const Elements &dst, const Inputs &...inputs) {
    (dst.require_in_step_with(inputs), ...);
    const double cost = f.cost(dst.amount() * products) + (products > 1 ? f.cost_of_chain() : 0);
    const auto work = [&] { return call(f.get(), dst.bytes(), inputs.bytes()..., dst.count()); };
    if constexpr (std::is_void_v<decltype(work())>)
        run(cost, work);
    else
        check(result_of(cost, work));
}

template <auto call, int products> void unary(const Field &f, nb::handle dst, nb::handle a) {
    by_element<call, products>(f, {f, dst, Access::write}, Elements(f, a, Access::read));
}

template <auto call, int products>
void binary(const Field &f, nb::handle dst, nb::handle a, nb::handle b) {
    by_element<call, products>(f, {f, dst, Access::write}, Elements(f, a, Access::read),
                               Elements(f, b, Access::read));
}

void scale(const Field &f, nb::handle products, nb::handle factor, nb::handle elements) {
    const Elements dst(f, products, Access::write);
    const Elements c(f, factor, Access::read);
    const Elements a(f, elements, Access::read);
    c.require_count(1);
    dst.require_in_step_with(a);
    run(f.cost(a.amount()),
        [&] { gf2n_scale(f.get(), dst.bytes(), c.bytes(), a.bytes(), a.count()); });
}

void dot(const Field &f, nb::handle sum, nb::handle left, nb::handle right) {
    const Elements dst(f, sum, Access::write);
    const Elements a(f, left, Access::read);
    const Elements b(f, right, Access::read);
    dst.require_count(1);
    b.require_count(a.count());
    run(f.cost(a.amount()),
        [&] { gf2n_dot(f.get(), dst.bytes(), a.bytes(), b.bytes(), a.count()); });
}

// Of one element.
void power(const Field &f, nb::handle result, nb::handle base, nb::handle exponent) {
    const Elements dst(f, result, Access::write);
    const Elements a(f, base, Access::read);
    Buffer e;
    e.borrow_contiguous(exponent, Access::read, {"the exponent"});
    a.require_count(1);
    dst.require_in_step_with(a);
    dst.require_apart_from(e);
    run((f.cost(12) + 100) * static_cast<double>(e.size()),
        [&] { gf2n_pow(f.get(), dst.bytes(), a.bytes(), e.bytes(), e.size()); });
}

void trace(const Field &f, nb::handle bits, nb::handle elements) {
    Buffer dst;
    dst.borrow_contiguous(bits, Access::write, {"the output"});
    const Elements a(f, elements, Access::read);
    a.require_count(dst.size());
    a.require_apart_from(dst);
    const size_t size = f.element_size();
    run(a.amount() * 10, [&] {
        for (size_t i = 0; i < a.count(); i++)
            dst.bytes()[i] = static_cast<uint8_t>(gf2n_trace(f.get(), a.bytes() + i * size));
    });
}

} // namespace

nb::class_<Field> bind_field(nb::module_ &module) {
    return nb::class_<Field>(module, "Field")
        .def_static("of_degree", of_degree)
        .def_static("of_modulus", of_modulus)
        .def_prop_ro("degree", [](const Field &f) { return gf2n_field_degree(f.get()); })
        .def_prop_ro("modulus", [](const Field &f) { return gf2n_field_modulus(f.get()); })
        .def_prop_ro("code_path", [](const Field &f) { return gf2n_field_code_path(f.get()); })
        .def("add", binary<gf2n_add, 1>)
        .def("mul", binary<gf2n_mul, 1>)
        .def("div", binary<gf2n_div, 4>)
        .def("sqr", unary<gf2n_sqr, 1>)
        .def("sqrt", unary<gf2n_sqrt, 2>)
        .def("inv", unary<gf2n_inv, 3>)
        .def("scale", scale)
        .def("dot", dot)
        .def("pow", power)
        .def("trace", trace);
}

} // namespace binding
