// erasure.h. Users' shards come straight here, so that a short call costs little more than in C.
#include <gf2n/erasure.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "field.hpp"
#include "gil.hpp"
#include "shards.hpp"

namespace binding {
namespace {

using Indices = std::vector<size_t>;

constexpr size_t leopard_step = 64;

// What a code and its plans know of a stripe.
struct Stripe {
    Field field;
    size_t k, m;
    size_t step; // of the size of a shard

    ShardRules rules(const char *name, size_t count, Access access = Access::read) const {
        return {name, count, step, access};
    }
    ShardRules with_gaps(Access access = Access::read) const {
        return {"shards", k + m, step, access, true};
    }
    // Of `products` coefficients times shards. The term beside the size is for solving.
    static double cost(size_t products, size_t size) {
        return static_cast<double>(products) * (static_cast<double>(size) / 32 + 2);
    }

    std::unique_ptr<bool[]> flags(const Indices &indices) const {
        auto is_listed = std::make_unique<bool[]>(k + m);
        for (const size_t index : indices) {
            if (index >= k + m)
                throw Failure(GF2N_ERR_ARGUMENT, sentence("there is no shard ", index));
            is_listed[index] = true;
        }
        return is_listed;
    }
    Indices indices(const bool *flags) const {
        Indices listed;
        for (size_t i = 0; i < k + m; i++)
            if (flags[i])
                listed.push_back(i);
        return listed;
    }
};

// Where a call writes: in the user's `out`, or if that is None in a new array.
struct Output {
    Output(const Stripe &stripe, nb::handle out, size_t count, const Shards &input)
        : object(out.is_none() ? new_shards(count, input.size()) : nb::borrow(out)),
          shards(object, stripe.rules("out", count, Access::write)) {
        if (out.is_none())
            return;
        shards.require_size_of(input);
        shards.require_apart_from({&input});
    }

    // One pointer for each shard of the stripe, which is NULL except at the targets.
    std::vector<uint8_t *> spread(const Stripe &stripe, const Indices &targets) const {
        std::vector<uint8_t *> pointers(stripe.k + stripe.m);
        for (size_t i = 0; i < targets.size(); i++)
            pointers.at(targets[i]) = shards.pointers()[i];
        return pointers;
    }

    nb::object object;
    Shards shards;
};

struct Code : Stripe {
    std::shared_ptr<gf2n_erasure> handle;
};

struct Plan : Stripe {
    std::shared_ptr<gf2n_erasure_plan> handle;
    Indices needs, targets;
};

template <typename Make> Code make_code(const Field &field, size_t step, Make make) {
    gf2n_erasure *made = nullptr;
    check(result_of(long_work, [&] { return make(&made); }));
    return {{field, gf2n_erasure_data_count(made), gf2n_erasure_parity_count(made), step},
            {made, gf2n_erasure_free}};
}

Code named(const Field &f, size_t k, size_t m, uint8_t matrix) {
    if (matrix > GF2N_MATRIX_LIBERASURECODE)
        check(GF2N_ERR_ARGUMENT);
    return make_code(f, f.element_size(), [&](gf2n_erasure **out) {
        return gf2n_erasure_new(out, f.get(), k, m, static_cast<gf2n_matrix>(matrix));
    });
}

Code of_matrix(const Field &f, size_t k, size_t m, nb::handle matrix) {
    const Elements rows(f, matrix, Access::read);
    rows.require_shape(m, k);
    return make_code(f, f.element_size(), [&](gf2n_erasure **out) {
        return gf2n_erasure_new_matrix(out, f.get(), k, m, rows.bytes());
    });
}

Code local(const Field &f, size_t k, size_t groups, size_t global) {
    return make_code(f, f.element_size(), [&](gf2n_erasure **out) {
        return gf2n_erasure_new_local(out, f.get(), k, groups, global);
    });
}

Code leopard(const Field &f, size_t k, size_t m) {
    return make_code(f, leopard_step,
                     [&](gf2n_erasure **out) { return gf2n_erasure_new_leopard(out, k, m); });
}

void rows(const Code &code, nb::handle matrix) {
    if (code.step == leopard_step)
        throw Failure(GF2N_ERR_UNSUPPORTED, "Leopard's matrix is in a basis of its own");
    const Elements dst(code.field, matrix, Access::write);
    dst.require_shape(code.m, code.k);
    run(code.field.cost(4 * dst.amount()),
        [&] { gf2n_erasure_rows(code.handle.get(), dst.bytes()); });
}

nb::object encode(const Code &code, nb::handle shards, nb::handle out) {
    const Shards data(shards, code.rules("data", code.k));
    const Output parity(code, out, code.m, data);
    check(result_of(Stripe::cost(code.k * code.m, data.size()), [&] {
        return gf2n_erasure_encode_const(code.handle.get(), data.pointers(),
                                         parity.shards.pointers(), data.size());
    }));
    return parity.object;
}

bool verify(const Code &code, nb::handle shards) {
    const Shards all(shards, code.rules("shards", code.k + code.m));
    const gf2n_status status = result_of(Stripe::cost(code.k * code.m, all.size()), [&] {
        return gf2n_erasure_verify_const(code.handle.get(), all.pointers(), all.size());
    });
    if (status != GF2N_ERR_CORRUPT)
        check(status);
    return status == GF2N_OK;
}

void update(const Code &code, size_t index, nb::handle change, nb::handle shards) {
    const Shards delta(nb::make_tuple(change), code.rules("delta", 1));
    const Shards parity(shards, code.rules("parity", code.m, Access::write));
    parity.require_size_of(delta);
    parity.require_apart_from({&delta});
    check(result_of(Stripe::cost(code.m, delta.size()), [&] {
        return gf2n_erasure_update(code.handle.get(), index, delta.pointers()[0], parity.pointers(),
                                   delta.size());
    }));
}

// Gives the absent shards that are named in `targets`, in that order.
nb::object rebuild(const Code &code, nb::handle shards, const Indices &targets, nb::handle out) {
    const Shards given(shards, code.with_gaps());
    const Output rebuilt(code, out, targets.size(), given);
    const auto present = given.presence();
    const auto outputs = rebuilt.spread(code, targets);
    check(result_of(Stripe::cost(code.k * targets.size(), given.size() + 1024), [&] {
        return gf2n_erasure_rebuild_const(code.handle.get(), given.pointers(), outputs.data(),
                                          present.get(), given.size());
    }));
    return rebuilt.object;
}

// Mends in place. Returns whether it wrote, and the shards that it changed or suspects.
std::pair<bool, Indices> correct(const Code &code, nb::handle shards, const Indices &absent,
                                 bool confirm) {
    const Shards all(shards, code.rules("shards", code.k + code.m, Access::write));
    all.require_apart_from({});
    const auto present = code.flags(absent);
    std::for_each_n(present.get(), all.count(), [](bool &flag) { flag = !flag; });
    const auto corrupt = code.flags({});
    const auto call = confirm ? gf2n_erasure_correct : gf2n_erasure_correct_unconfirmed;
    const gf2n_status status = result_of(8 * Stripe::cost(code.k * code.m, all.size()), [&] {
        return call(code.handle.get(), all.pointers(), present.get(), corrupt.get(), all.size());
    });
    if (status != GF2N_ERR_UNCONFIRMED)
        check(status);
    return {status == GF2N_OK, code.indices(corrupt.get())};
}

// Checks shards with gaps as every other call does, and gives their size.
size_t shard_size(const Code &code, nb::handle shards) {
    return Shards(shards, code.with_gaps()).size();
}

Plan make_plan(const Code &code, const Indices &sources, const Indices &targets) {
    const auto present = code.flags(sources);
    const auto wanted = code.flags(targets);
    gf2n_erasure_plan *made = nullptr;
    check(result_of(Stripe::cost(code.k * targets.size(), 1024), [&] {
        return gf2n_erasure_plan_new(&made, code.handle.get(), present.get(), wanted.get());
    }));
    const std::shared_ptr<gf2n_erasure_plan> handle(made, gf2n_erasure_plan_free);
    const auto needed = code.flags({});
    gf2n_erasure_plan_needs(made, needed.get());
    return {code, handle, code.indices(needed.get()), targets};
}

nb::object run_plan(const Plan &plan, nb::handle shards, nb::handle out) {
    const Shards given(shards, plan.with_gaps());
    for (const size_t index : plan.needs)
        if (given.pointers()[index] == nullptr)
            throw Failure(GF2N_ERR_TOO_FEW, sentence("the plan needs shard ", index));
    const Output rebuilt(plan, out, plan.targets.size(), given);
    const auto outputs = rebuilt.spread(plan, plan.targets);
    check(result_of(Stripe::cost(plan.needs.size() * plan.targets.size(), given.size()), [&] {
        return gf2n_erasure_plan_run_const(plan.handle.get(), given.pointers(), outputs.data(),
                                           given.size());
    }));
    return rebuilt.object;
}

} // namespace

void bind_erasure(nb::module_ &module) {
    find_numpy();
    const auto any = nb::arg().none(); // so that None gets our message, or means "allocate"
    nb::class_<Plan>(module, "Plan").def_ro("needs", &Plan::needs).def("run", run_plan, any, any);
    nb::class_<Code>(module, "Code")
        .def_static("named", named)
        .def_static("of_matrix", of_matrix)
        .def_static("local", local)
        .def_static("leopard", leopard)
        .def_prop_ro("step", [](const Code &code) { return code.step; })
        .def("rows", rows)
        .def("encode", encode, any, any)
        .def("verify", verify, any)
        .def("update", update, nb::arg(), any, any)
        .def("rebuild", rebuild, any, nb::arg(), any)
        .def("correct", correct)
        .def("shard_size", shard_size)
        .def("plan", make_plan);
}

} // namespace binding
