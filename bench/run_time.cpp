// Fields that are made at run time: opening them, their targets, and the tables of two papers.
#include "arrays.hpp"
#include "opened.hpp"
#include "power.hpp"
#include "targets.hpp"

namespace bench {
namespace {

void time_mul(Timer &timer, const gf2n_field *f, const reference &ref) {
    time_elementwise(timer, f, ref, Operation::mul);
}

template <typename Work>
std::string add_work(const char *name, Work work, unsigned degree, Kind kind,
                     gf2n_backend backend) {
    std::string full_name = name_of(name, degree, kind, gf2n_backend_name(backend));
    if (find_subject(full_name.substr(full_name.find('/') + 1)) != nullptr)
        return full_name; // every operation on a subject has a benchmark already
    add(full_name, [=](Timer &timer) {
        const Field f = open_field(degree, kind, backend);
        work(timer, f.get(), reference_for(f.get()));
    });
    return full_name;
}

void add_opening(unsigned degree, Kind kind) {
    add(name_of("open", degree, kind, "auto"), [=](Timer &timer) {
        Field f = open_field(degree, kind, GF2N_BACKEND_AUTO);
        timer.measure(
            1, gf2n_field_element_size(f.get()),
            [&] { f = open_field(degree, kind, GF2N_BACKEND_AUTO); },
            [&] { return gf2n_field_degree(f.get()) == degree; });
    });
}

// For each way of laying out an element, the degree that is furthest below a built-in one.
void add_short_fields() {
    for (const unsigned degree :
         {7U, 9U, 17U, 25U, 33U, 41U, 49U, 57U, 64U, 65U, 73U, 81U, 97U, 113U, 121U, 128U}) {
        unsigned built_in = degree;
        while (built_in < 128 && gf2n_field_get(built_in) == nullptr)
            built_in++;
        for (const Kind kind : {Kind::sparse, Kind::dense})
            if (kind == Kind::dense || built_in != degree)
                add_targets(add_work("mul", time_mul, degree, kind, GF2N_BACKEND_AUTO),
                            "mul/N/auto", {{built_in, 0.4}});
    }
}

// For each count of words, and each built-in field above, the least degree. A product may take
// three times as long as there, and a target is a ratio of bytes a second.
void add_medium_fields() {
    const std::map<unsigned, unsigned> built_in_above = {
        {129, 163}, {164, 192}, {194, 233}, {240, 256}, {257, 283}, {284, 409},
        {321, 409}, {385, 409}, {410, 571}, {449, 571}, {570, 571}};
    for (const auto &[degree, built_in] : built_in_above) {
        const unsigned size = (degree + 7) / 8;
        const unsigned built_in_size = (built_in + 7) / 8;
        add_targets(add_work("mul", time_mul, degree, Kind::sparse, GF2N_BACKEND_AUTO),
                    "mul/N/auto", {{built_in, size / (3.0 * built_in_size)}});
    }
}

// Koc and Acar's Table 5.
void add_powers() {
    for (const unsigned degree : montgomery_degrees) {
        const std::string ours = add_work("pow", time_pow, degree, Kind::dense, GF2N_BACKEND_AUTO);
        add_work("pow", time_pow, degree, Kind::dense, GF2N_BACKEND_MONTGOMERY);
        add_work("pow", time_pow, degree, Kind::dense, GF2N_BACKEND_COMB);
        if (degree != 1536)
            add_targets(ours, "pow/N-dense/ntl", {{degree, 5}});
    }
}

// Barsoum and Hasan's Table 3.
void add_normal_bases() {
    for (const unsigned m : {173U, 233U, 281U, 419U, 593U})
        for (const gf2n_backend backend :
             {GF2N_BACKEND_REYHANI, GF2N_BACKEND_REYHANI_MODIFIED, GF2N_BACKEND_TOEPLITZ2,
              GF2N_BACKEND_TOEPLITZ3, GF2N_BACKEND_AUTO})
            add_work("mul", time_mul, m, Kind::normal, backend);
    add_targets("mul/N-normal/auto", "mul/N/auto", {{233, 0.1}});
}

void add_benchmarks() {
    add_short_fields();
    add_medium_fields();
    add_powers();
    add_normal_bases();
    for (const Kind kind : {Kind::sparse, Kind::dense}) {
        for (const unsigned degree : {61U, 257U, 570U, 1024U, 4096U})
            add_opening(degree, kind);
        add_work("mul", time_mul, 1024, kind, GF2N_BACKEND_AUTO);
    }
    for (const unsigned degree : {256U, 570U})
        add_work("mul", time_mul, degree, Kind::dense, GF2N_BACKEND_AUTO);
    for (const unsigned m : {233U, 561U, 4089U})
        add_opening(m, Kind::normal);
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
