// The typed functions, called directly as a program would call them. Plain names time independent
// calls; in those that end in -latency, each call waits for the one before.
#include "typed.hpp"

#include <gf2n/inline.h>

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "elementwise.hpp"
#include "field_list.h"
#include "reference/typed_fields.h"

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

// How the last result and the next random operand go into a call. Repeated inversion would only
// swap two values, whose table rows would stay in the cache, so there the two are added first.
enum class Link { result_first, result_second, sum };

template <auto function, typename T, Link link = Link::result_first>
void dependent(void *value, const void *operands, size_t count) {
    T latest = *static_cast<const T *>(value);
    for (size_t i = 0; i < count; i++) {
        const T &b = static_cast<const T *>(operands)[i];
        if constexpr (link == Link::sum && std::is_integral_v<T>)
            latest ^= b;
        else if constexpr (link == Link::sum)
            for (size_t word = 0; word < sizeof b / 8; word++)
                latest.w[word] ^= b.w[word];
        if constexpr (link == Link::result_second)
            call<function>(latest, b, latest);
        else
            call<function>(latest, latest, b);
    }
    *static_cast<T *>(value) = latest;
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

// Follows the chain again a call at a time, and checks a sample of the calls by the reference.
bool is_end_of_chain(const Field &field, const Elementwise &job, Chain *chain, const Bytes &end) {
    const size_t size = field.typed->type_size;
    const Bytes operands = field.unpack(job.b);
    Bytes value = field.unpack(job.a);
    for (size_t i = 0; i < Elementwise::count; i++) {
        element before;
        element after;
        field.typed->store(before, value.data());
        chain(value.data(), &operands[i * size], 1);
        field.typed->store(after, value.data());
        const uint8_t *a = before;
        const uint8_t *b = &job.b[i * field.ref.size];
        if (job.operation == Operation::inv)
            reference_add(&field.ref, before, a, b);
        if (job.operation == Operation::div)
            std::swap(a, b);
        if (i % 31 == 0 && !job.is_right(after, a, b))
            return false;
    }
    return value == end;
}

void add_latency(const Field &field, Operation operation, const std::string &kind, Chain *chain) {
    add(name_of(operation) + "-latency/" + field.id + "/" + kind, [=](Timer &timer) {
        const Elementwise job{field.ref, operation};
        Bytes value = field.unpack(job.a);
        const Bytes b = field.unpack(job.b);
        timer.measure(
            Elementwise::count, job.a.size(),
            [&] { chain(value.data(), b.data(), Elementwise::count); },
            [&] { return is_end_of_chain(field, job, chain, value); });
    });
}

// Every operand is z^2 + z for a known z.
void time_solve_quadratic(Timer &timer, const Field &field) {
    const size_t size = field.typed->type_size;
    Bytes roots = random_nonzero_elements(field.ref, Elementwise::count);
    for (size_t at = 0; at < roots.size(); at += field.ref.size)
        roots[at] &= 0xFE;
    const Bytes z = field.unpack(roots);
    Bytes a(z.size());
    Bytes r(z.size());
    for (size_t at = 0; at < z.size(); at += size) {
        field.typed->sqr(&a[at], &z[at]);
        field.typed->add(&a[at], &a[at], &z[at]);
    }
    const auto work = [&] {
        for (size_t at = 0; at < z.size(); at += size)
            field.typed->solve_quadratic(&r[at], &a[at]);
    };
    timer.measure(Elementwise::count, roots.size(), work, [&] { return r == z; });
}

void time_trace(Timer &timer, const Field &field) {
    Bytes packed = random_nonzero_elements(field.ref, Elementwise::count);
    const Bytes known = one_of_each_trace(field.ref);
    std::copy(known.begin(), known.end(), packed.begin());
    const Bytes a = field.unpack(packed);
    std::vector<int> traces(Elementwise::count, -1);
    const auto work = [&] {
        for (size_t i = 0; i < Elementwise::count; i++)
            traces[i] = field.typed->trace(&a[i * field.typed->type_size]);
    };
    timer.measure(Elementwise::count, packed.size(), work,
                  [&] { return traces[0] == 0 && traces[1] == 1; });
}

template <typename T, auto sum, auto mul, auto sqr, auto sqrt, auto inv, auto div, auto inv_vartime,
          auto div_vartime>
void add_field(const typed_field &typed) {
    Field field{typed.id, {}, &typed};
    reference_open(&field.ref, typed.modulus);
    add_throughput(field, Operation::add, "typed", independent<sum, T>);
    add_throughput(field, Operation::mul, "typed", independent<mul, T>);
    add_throughput(field, Operation::sqr, "typed", independent<sqr, T>);
    add_throughput(field, Operation::sqrt, "typed", independent<sqrt, T>);
    add_throughput(field, Operation::inv, "typed", independent<inv, T>);
    add_throughput(field, Operation::div, "typed", independent<div, T>);
    add_throughput(field, Operation::inv, "typed-vartime", independent<inv_vartime, T>);
    add_throughput(field, Operation::div, "typed-vartime", independent<div_vartime, T>);
    add_latency(field, Operation::mul, "typed", dependent<mul, T>);
    add_latency(field, Operation::sqr, "typed", dependent<sqr, T>);
    add_latency(field, Operation::sqrt, "typed", dependent<sqrt, T>);
    add_latency(field, Operation::div, "typed", dependent<div, T, Link::result_second>);
    add_latency(field, Operation::div, "typed-vartime",
                dependent<div_vartime, T, Link::result_second>);
    add_latency(field, Operation::inv, "typed", dependent<inv, T, Link::sum>);
    add_latency(field, Operation::inv, "typed-vartime", dependent<inv_vartime, T, Link::sum>);
    add("trace/" + field.id + "/typed", [=](Timer &timer) { time_trace(timer, field); });
    if (typed.solve_quadratic != nullptr)
        add("solve-quadratic/" + field.id + "/typed",
            [=](Timer &timer) { time_solve_quadratic(timer, field); });
}

template <typename T, auto mul, auto sqr> void add_inline_field(const std::string &id) {
    const typed_field *typed = std::find_if(typed_fields, typed_fields + typed_field_count,
                                            [&](const typed_field &t) { return t.id == id; });
    Field field{id, {}, typed};
    reference_open(&field.ref, typed->modulus);
    add_throughput(field, Operation::mul, "inline", independent<mul, T>);
    add_throughput(field, Operation::sqr, "inline", independent<sqr, T>);
    add_latency(field, Operation::mul, "inline", dependent<mul, T>);
}

// This file is compiled to allow the multiplier, so they need a CPU that has it.
void add_inline_fields() {
    if (GF2N_INLINE_HAS_MULTIPLIER &&
        std::strstr(gf2n_cpu_features(), GF2N_INLINE_CODE_PATH) == nullptr)
        return;
#define ADD_INLINE_FIELD(id, degree, modulus)                                                      \
    add_inline_field<gf2n##id##_t, gf2n##id##_mul_inline, gf2n##id##_sqr_inline>(#id);
    GF2N_EACH_INLINE_FIELD(ADD_INLINE_FIELD)
}

void add_benchmarks() {
    add_inline_fields();
    const typed_field *next = typed_fields;
#define ADD_FIELD(id, degree, by, modulus)                                                         \
    add_field<gf2n##id##_t, gf2n##id##_add, gf2n##id##_mul, gf2n##id##_sqr, gf2n##id##_sqrt,       \
              gf2n##id##_inv, gf2n##id##_div, gf2n##id##_inv_vartime, gf2n##id##_div_vartime>(     \
        *next++);
    GF2N_EACH_FIELD(ADD_FIELD)
}

const Group group(add_benchmarks);

} // namespace

Chain *inversion_chain(size_t field, bool vartime) {
#define CHAINS(id, degree, by, modulus)                                                            \
    {dependent<gf2n##id##_inv, gf2n##id##_t, Link::sum>,                                           \
     dependent<gf2n##id##_inv_vartime, gf2n##id##_t, Link::sum>},
    static Chain *const chains[][2] = { GF2N_EACH_FIELD(CHAINS) };
    return chains[field][vartime ? 1 : 0];
}

} // namespace bench
