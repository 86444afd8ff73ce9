// matrix.h and poly.h.
#include <gf2n/matrix.h>
#include <gf2n/poly.h>

#include <algorithm>

#include "field.hpp"
#include "gil.hpp"

namespace binding {
namespace {

struct Limit {
    const char *subject;
    size_t most;
    const char *unit;
};
constexpr Limit of_matrices{"a matrix", GF2N_MATRIX_MAX_ENTRIES, "entries"};
constexpr Limit of_polynomials{"a polynomial or a list of points", GF2N_POLY_MAX_COUNT, "elements"};
constexpr Limit of_searches{"the input of gcd, roots or berlekamp_massey",
                            GF2N_POLY_MAX_VARTIME_COUNT, "elements"};

template <typename Work> void run_within(const Limit &limit, double cost, Work work) {
    const gf2n_status status = result_of(cost, work);
    if (status == GF2N_ERR_LIMIT)
        throw Failure(status,
                      sentence(limit.subject, " may have at most ", limit.most, ' ', limit.unit));
    check(status);
}

// The buffers of dst = a (some operation) b.
struct Operation {
    Operation(const Field &f, nb::handle result, nb::handle left, nb::handle right)
        : dst(f, result, Access::write), a(f, left, Access::read), b(f, right, Access::read),
          cost(f.cost(a.amount() * b.amount()) + f.cost_of_chain()) {
        dst.require_apart_from(a);
        dst.require_apart_from(b);
    }
    Elements dst, a, b;
    double cost; // of a product for every pair of their elements
};

double cost_of_elimination(const Field &f, size_t pivots, double entries) {
    return static_cast<double>(pivots) * (f.cost(entries) + f.cost_of_chain());
}

void matrix_mul(const Field &f, nb::handle dst, nb::handle a, nb::handle b, size_t rows,
                size_t inner, size_t columns) {
    const Operation o(f, dst, a, b);
    o.dst.require_shape(rows, columns);
    o.a.require_shape(rows, inner);
    o.b.require_shape(inner, columns);
    run_within(of_matrices, f.cost(o.dst.amount() * static_cast<double>(inner)), [&] {
        return gf2n_matrix_mul(f.get(), o.dst.bytes(), o.a.bytes(), o.b.bytes(), rows, inner,
                               columns);
    });
}

void matrix_invert(const Field &f, nb::handle inverse, nb::handle matrix, size_t order) {
    const Elements dst(f, inverse, Access::write);
    const Elements a(f, matrix, Access::read);
    a.require_shape(order, order);
    dst.require_in_step_with(a);
    run_within(of_matrices, cost_of_elimination(f, order, a.amount()),
               [&] { return gf2n_matrix_invert(f.get(), dst.bytes(), a.bytes(), order); });
}

void matrix_solve(const Field &f, nb::handle x, nb::handle a, nb::handle b, size_t order,
                  size_t columns) {
    const Operation o(f, x, a, b);
    o.dst.require_shape(order, columns);
    o.a.require_shape(order, order);
    o.b.require_shape(order, columns);
    run_within(of_matrices, cost_of_elimination(f, order, o.a.amount() + o.b.amount()), [&] {
        return gf2n_matrix_solve(f.get(), o.dst.bytes(), o.a.bytes(), o.b.bytes(), order, columns);
    });
}

size_t matrix_echelon(const Field &f, nb::handle matrix, size_t rows, size_t columns) {
    const Elements a(f, matrix, Access::write);
    a.require_shape(rows, columns);
    size_t rank = 0;
    run_within(of_matrices, cost_of_elimination(f, std::min(rows, columns), a.amount()), [&] {
        return gf2n_matrix_echelon_vartime(f.get(), a.bytes(), &rank, rows, columns);
    });
    return rank;
}

void poly_mul(const Field &f, nb::handle dst, nb::handle a, nb::handle b) {
    const Operation o(f, dst, a, b);
    o.dst.require_count(o.a.count() == 0 || o.b.count() == 0 ? 0 : o.a.count() + o.b.count() - 1);
    run_within(of_polynomials, o.cost, [&] {
        return gf2n_poly_mul(f.get(), o.dst.bytes(), o.a.bytes(), o.a.count(), o.b.bytes(),
                             o.b.count());
    });
}

void poly_divrem(const Field &f, nb::handle quotient, nb::handle remainder, nb::handle a,
                 nb::handle b) {
    const Operation o(f, quotient, a, b);
    if (o.b.count() == 0)
        check(GF2N_ERR_ZERO);
    const Elements r(f, remainder, Access::write);
    r.require_count(o.b.count() - 1);
    o.dst.require_count(o.a.count() - std::min(o.a.count(), r.count()));
    for (const Elements *other : {&o.dst, &o.a, &o.b})
        r.require_apart_from(*other);
    run_within(of_polynomials, o.cost, [&] {
        return gf2n_poly_divrem(f.get(), o.dst.bytes(), r.bytes(), o.a.bytes(), o.a.count(),
                                o.b.bytes(), o.b.count());
    });
}

void poly_eval(const Field &f, nb::handle values, nb::handle p, nb::handle points) {
    const Operation o(f, values, p, points);
    o.dst.require_count(o.b.count());
    run_within(of_polynomials, o.cost + f.cost(o.b.amount()), [&] {
        return gf2n_poly_eval(f.get(), o.dst.bytes(), o.a.bytes(), o.a.count(), o.b.bytes(),
                              o.b.count());
    });
}

void poly_interpolate(const Field &f, nb::handle p, nb::handle points, nb::handle values) {
    const Operation o(f, p, points, values);
    o.dst.require_in_step_with(o.a);
    o.dst.require_in_step_with(o.b);
    run_within(of_polynomials, 4 * o.cost, [&] {
        return gf2n_poly_interpolate(f.get(), o.dst.bytes(), o.a.bytes(), o.b.bytes(), o.a.count());
    });
}

// The next three return how many elements they wrote.

size_t poly_gcd(const Field &f, nb::handle dst, nb::handle a, nb::handle b) {
    const Operation o(f, dst, a, b);
    o.dst.require_count(std::max(o.a.count(), o.b.count()));
    size_t count = 0;
    run_within(of_searches, o.cost + o.dst.amount() * f.cost_of_chain(), [&] {
        return gf2n_poly_gcd_vartime(f.get(), o.dst.bytes(), &count, o.a.bytes(), o.a.count(),
                                     o.b.bytes(), o.b.count());
    });
    return count;
}

// The output has room for `extra` more elements than the input has.
template <auto call, int extra> size_t search(const Field &f, nb::handle found, nb::handle input) {
    const Elements dst(f, found, Access::write);
    const Elements a(f, input, Access::read);
    dst.require_count(a.count() + extra);
    dst.require_apart_from(a);
    size_t count = 0;
    run_within(of_searches, a.amount() * a.amount() * f.cost_of_chain(),
               [&] { return call(f.get(), dst.bytes(), &count, a.bytes(), a.count()); });
    return count;
}

} // namespace

void bind_algebra(nb::class_<Field> &field) {
    field.def("matrix_mul", matrix_mul)
        .def("matrix_invert", matrix_invert)
        .def("matrix_solve", matrix_solve)
        .def("matrix_echelon", matrix_echelon)
        .def("poly_mul", poly_mul)
        .def("poly_divrem", poly_divrem)
        .def("poly_eval", poly_eval)
        .def("poly_interpolate", poly_interpolate)
        .def("poly_gcd", poly_gcd)
        .def("poly_roots", search<gf2n_poly_roots_vartime, 0>)
        .def("poly_recurrence", search<gf2n_poly_recurrence_vartime, 1>);
}

} // namespace binding
