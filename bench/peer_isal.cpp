// ISA-L's erasure coding and scalar arithmetic, which are in GF(2^8) alone. Its tables are made
// beforehand, as our codes and plans are, and always by ec_init_tables, since their format depends
// on the CPU.
#include <isa-l/erasure_code.h>

#include "byte_arrays.hpp"
#include "demo/isal_release.h"
#include "erasure/coding.hpp"

namespace bench {
namespace {

// ISA-L leaves the upper halves of the vector registers in use, which would slow whatever SSE code
// is timed next.
void clear_upper_halves() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroupper");
#endif
}

// A matrix of m rows and k columns, ready to apply.
struct Tables {
    int k, m;
    Bytes bytes;

    Tables(Shape shape, Bytes rows)
        : k(static_cast<int>(shape.k)), m(static_cast<int>(shape.m)), bytes(32 * rows.size()) {
        ec_init_tables(k, m, rows.data(), bytes.data());
    }

    bool apply(uint8_t **inputs, uint8_t **outputs, size_t size) {
        ec_encode_data(static_cast<int>(size), k, m, bytes.data(), inputs, outputs);
        return true;
    }
};

void time_encode(Timer &timer, const subject &s, Shape shape) {
    const Bytes rows = random_rows(s, shape);
    Tables tables(shape, rows);
    time_coding(timer, s, shape, Job::encode, rows, [&](uint8_t **shards, size_t size) {
        return tables.apply(shards, shards + shape.k, size);
    });
    clear_upper_halves();
}

// The lost data is its rows of the inverse of the survivors' rows, times the survivors.
void time_rebuild(Timer &timer, const subject &s, Shape shape) {
    const size_t k = shape.k;
    Bytes generator((k + shape.m) * k);
    gf_gen_cauchy1_matrix(generator.data(), static_cast<int>(k + shape.m), static_cast<int>(k));
    const auto rows_of = [&](const Bytes &matrix, bool lost) {
        Bytes chosen;
        for (size_t i = 0; i < matrix.size(); i++)
            if (is_lost(shape, i / k) == lost)
                chosen.push_back(matrix[i]);
        return chosen;
    };
    Bytes inverse(k * k);
    gf_invert_matrix(rows_of(generator, false).data(), inverse.data(), static_cast<int>(k));
    Tables tables(shape, rows_of(inverse, true));

    const Bytes rows(generator.data() + k * k, generator.data() + generator.size());
    std::vector<uint8_t *> sorted(k + shape.m);
    time_coding(timer, s, shape, Job::rebuild, rows, [&](uint8_t **shards, size_t size) {
        for (size_t i = 0, survivors = 0, lost = k; i < sorted.size(); i++)
            sorted[is_lost(shape, i) ? lost++ : survivors++] = shards[i];
        return tables.apply(sorted.data(), &sorted[k], size);
    });
    clear_upper_halves();
}

void time_isal_update(Timer &timer, const subject &s, Shape shape) {
    const Bytes rows = random_rows(s, shape);
    Tables t(shape, rows);
    time_update(timer, s, shape, rows,
                [&](size_t index, uint8_t *delta, uint8_t **parity, size_t size) {
                    ec_encode_data_update(static_cast<int>(size), t.k, t.m, static_cast<int>(index),
                                          t.bytes.data(), delta, parity);
                });
    clear_upper_halves();
}

void add_erasure_benchmarks(const subject *s) {
    const auto add_work = [&](const std::string &work, auto time, Shape shape) {
        add(work + "-" + shape.name() + "/8/isa-l", [=](Timer &timer) { time(timer, *s, shape); });
    };
    add_work("encode", time_encode, usual_shape);
    for (const Shape shape : other_shapes)
        add_work("encode", time_encode, shape);
    for (const Shape shape : arena_shapes)
        add_work("encode", time_encode, shape);
    for (const Shape shape : {usual_shape, memory_shape})
        add_work("plan-run", time_rebuild, shape);
    for (const Shape shape : update_shapes)
        add_work("update", time_isal_update, shape);
}

void add_benchmarks() {
    peers()["isa-l"] = isal_release();
    for (const subject *s : default_fields())
        if (s->ref.degree == 8)
            add_erasure_benchmarks(s);
    add_byte_loop(Operation::mul, "isa-l", [](uint8_t a, uint8_t b) { return gf_mul(a, b); });
    add_byte_loop(Operation::inv, "isa-l", [](uint8_t a, uint8_t) { return gf_inv(a); });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
