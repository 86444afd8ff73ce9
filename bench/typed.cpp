// The typed functions, called directly as a program would call them. Plain names time independent
// calls; in those that end in -latency, each call waits for the one before.
#include <type_traits>

#include "elementwise.hpp"
#include "field_list.h"
#include "support/typed_fields.h"

namespace bench {
namespace {

// r = function(a) or function(a, b), whether it takes values or pointers.
template <auto function, typename T> inline void call(T &r, const T &a, const T &b) {
    using Function = decltype(function);
    if constexpr (std::is_invocable_v<Function, T, T>)
        r = function(a, b);
    else if constexpr (std::is_invocable_v<Function, T>)
        r = function(a);
    else if constexpr (std::is_invocable_v<Function, T *, const T *>)
        function(&r, &a);
    else
        function(&r, &a, &b);
}

// What the benchmarks need of a field, apart from the timed loop. Kept free of templates, since
// there is a loop for every function of every field.
struct Field {
    std::string id;
    reference ref;
    const typed_field *typed;

    [[nodiscard]] Bytes unpack(const Bytes &packed) const {
        Bytes values(Elementwise::count * typed->type_size);
        for (size_t i = 0; i < Elementwise::count; i++)
            typed->load(&values[i * typed->type_size], &packed[i * ref.size]);
        return values;
    }
};

using Loop = void (*)(void *results, const void *a, const void *b);

template <auto function, typename T> void independent(void *results, const void *a, const void *b) {
    for (size_t i = 0; i < Elementwise::count; i++)
        call<function>(static_cast<T *>(results)[i], static_cast<const T *>(a)[i],
                       static_cast<const T *>(b)[i]);
}

template <auto function, typename T> void dependent(void *results, const void *a, const void *b) {
    T latest = *static_cast<const T *>(a);
    for (size_t i = 0; i < Elementwise::count; i++)
        call<function>(latest, latest, static_cast<const T *>(b)[i]);
    *static_cast<T *>(results) = latest;
}

void add_throughput(const Field &field, Operation operation, const std::string &kind, Loop loop) {
    add(name_of(operation) + "/" + field.id + "/" + kind, [=](Timer &timer) {
        const Elementwise job{field.ref, operation};
        const Bytes a = field.unpack(job.a);
        const Bytes b = field.unpack(job.b);
        Bytes r(a.size());
        job.measure(
            timer, [&] { loop(r.data(), a.data(), b.data()); },
            [&](size_t i, uint8_t *packed) {
                field.typed->store(packed, &r[i * field.typed->type_size]);
            });
    });
}

// What a dependent chain ends in. An even number of inversions ends where it began.
Bytes end_of_chain(const Elementwise &job) {
    const size_t size = job.ref.size;
    Bytes value(job.a.begin(), job.a.begin() + static_cast<ptrdiff_t>(size));
    for (size_t i = 0; i < Elementwise::count && job.operation != Operation::inv; i++)
        reference_mul(&job.ref, value.data(), value.data(),
                      job.operation == Operation::sqr ? value.data() : &job.b[i * size]);
    return value;
}

void add_latency(const Field &field, Operation operation, const std::string &kind, Loop loop) {
    add(name_of(operation) + "-latency/" + field.id + "/" + kind, [=](Timer &timer) {
        const Elementwise job{field.ref, operation};
        const Bytes a = field.unpack(job.a);
        const Bytes b = field.unpack(job.b);
        Bytes r(field.typed->type_size);
        timer.measure(
            Elementwise::count, job.a.size(), [&] { loop(r.data(), a.data(), b.data()); },
            [&] {
                Bytes packed(field.ref.size);
                field.typed->store(packed.data(), r.data());
                return packed == end_of_chain(job);
            });
    });
}

template <typename T, auto mul, auto sqr, auto sqrt, auto inv, auto div, auto inv_vartime,
          auto div_vartime>
void add_field(const typed_field &typed) {
    Field field{typed.id, {}, &typed};
    reference_open(&field.ref, typed.modulus);
    add_throughput(field, Operation::mul, "typed", independent<mul, T>);
    add_throughput(field, Operation::sqr, "typed", independent<sqr, T>);
    add_throughput(field, Operation::sqrt, "typed", independent<sqrt, T>);
    add_throughput(field, Operation::inv, "typed", independent<inv, T>);
    add_throughput(field, Operation::div, "typed", independent<div, T>);
    add_throughput(field, Operation::inv, "typed-vartime", independent<inv_vartime, T>);
    add_throughput(field, Operation::div, "typed-vartime", independent<div_vartime, T>);
    add_latency(field, Operation::mul, "typed", dependent<mul, T>);
    add_latency(field, Operation::sqr, "typed", dependent<sqr, T>);
    add_latency(field, Operation::inv, "typed", dependent<inv, T>);
    add_latency(field, Operation::inv, "typed-vartime", dependent<inv_vartime, T>);
}

void add_benchmarks() {
    const typed_field *next = typed_fields;
#define ADD_FIELD(id, degree, by, modulus)                                                         \
    add_field<gf2n##id##_t, gf2n##id##_mul, gf2n##id##_sqr, gf2n##id##_sqrt, gf2n##id##_inv,       \
              gf2n##id##_div, gf2n##id##_inv_vartime, gf2n##id##_div_vartime>(*next++);
    GF2N_EACH_FIELD(ADD_FIELD)
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
