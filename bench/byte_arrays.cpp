// Kirillov's three ways to multiply in GF(2^8). The library has the composite field, which is AUTO
// unless the CPU has GFNI, and direct computation on words, which is PORTABLE. The look-ups, and
// direct computation on 16-byte vectors, are here only to be compared with.
#include <cstring>

#include "byte_arrays.hpp"
#include "targets.hpp"

namespace bench {
namespace {

constexpr int modulus_tail = 0x1D;

// The logarithm of 0 is so large that any sum with it finds a 0, which saves a test.
struct Tables {
    uint16_t log[256] = {512};
    uint8_t power[1025] = {};
    uint8_t product[256][256] = {};
    uint8_t inverse[256] = {};
};

void fill(Tables &t) {
    uint8_t power = 1;
    for (uint16_t i = 0; i < 255; i++) {
        t.log[power] = i;
        t.power[i] = t.power[i + 255] = power;
        power = static_cast<uint8_t>(power << 1 ^ (power >> 7) * modulus_tail);
    }
    for (size_t a = 1; a < 256; a++) {
        t.inverse[a] = t.power[255 - t.log[a]];
        for (size_t b = 1; b < 256; b++)
            t.product[a][b] = t.power[t.log[a] + t.log[b]];
    }
}

void add_look_ups() {
    static Tables t;
    fill(t);
    add_byte_loop(Operation::mul, "look-up-full",
                  [](uint8_t a, uint8_t b) { return t.product[a][b]; });
    add_byte_loop(Operation::mul, "look-up-log",
                  [](uint8_t a, uint8_t b) { return t.power[t.log[a] + t.log[b]]; });
    add_byte_loop(Operation::inv, "look-up-full", [](uint8_t a, uint8_t) { return t.inverse[a]; });
}

#ifdef __GNUC__
using Vector = uint8_t __attribute__((vector_size(16)));

Vector where_top_bit(Vector a) {
    using Signed = int8_t __attribute__((vector_size(16)));
    return reinterpret_cast<Vector>(reinterpret_cast<Signed>(a) < 0);
}

void multiply_directly(uint8_t *r, const uint8_t *a, const uint8_t *b) {
    for (size_t at = 0; at < byte_array_size; at += sizeof(Vector)) {
        Vector x;
        Vector y;
        Vector product = {};
        std::memcpy(&x, a + at, sizeof x);
        std::memcpy(&y, b + at, sizeof y);
        for (int bit = 0; bit < 8; bit++, y += y)
            product = (product + product) ^ (where_top_bit(product) & modulus_tail) ^
                      (where_top_bit(y) & x);
        std::memcpy(r + at, &product, sizeof product);
    }
}
#endif

void add_handle(const gf2n_field *f) {
    const std::string name = gf2n_backend_name(gf2n_field_backend(f));
    add_byte_array(Operation::mul, name, [=](uint8_t *r, const uint8_t *a, const uint8_t *b) {
        gf2n_mul(f, r, a, b, byte_array_size);
    });
    add_byte_array(Operation::inv, name, [=](uint8_t *r, const uint8_t *a, const uint8_t *) {
        gf2n_inv(f, r, a, byte_array_size);
    });
    add_byte_array(Operation::div, name, [=](uint8_t *r, const uint8_t *a, const uint8_t *b) {
        gf2n_div(f, r, a, b, byte_array_size);
    });
}

void add_benchmarks() {
    for (const subject *s : subjects()) {
        if (s->ref.degree == 8 && is_default_field(s) && gf2n_field_is_constant_time(s->field))
            add_handle(s->field);
    }
    add_look_ups();
#ifdef __GNUC__
    add_byte_array(Operation::mul, "direct-16-bytes", multiply_directly);
#endif
    add_targets("mul-4k/N/auto", "mul-4k/N/isa-l", {{8, 10}});
    add_targets("inv-4k/N/auto", "inv-4k/N/isa-l", {{8, 10}});
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
