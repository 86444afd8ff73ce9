// Every tower, against NTL's polynomials over GF(2^8) and GF(2^16).
#include <NTL/GF2EX.h>

#include "reference/ntl_field.hpp"
#include "support/test.h"

namespace {

constexpr size_t count = 203;

NTL::GF2EX to_polynomial(const subject *s, const uint8_t *packed) {
    const size_t step = s->ref.base_bits / 8;
    NTL::GF2EX a;
    for (size_t at = 0; at < s->size; at += step)
        SetCoeff(a, static_cast<long>(at / step), to_ntl(packed + at));
    return a;
}

// Also makes the base field the one that NTL works in.
NTL::GF2EX select_tower(const reference &ref) {
    reference base;
    reference_open(&base, ref.base_bits == 8 ? "x^8+x^4+x^3+x^2+1" : "x^16+x^12+x^3+x+1");
    select_ntl_field(base);
    NTL::GF2EX modulus;
    for (unsigned i = 0; i <= ref.degree / ref.base_bits; i++) {
        element packed;
        reference_from_integer(&base, packed, ref.tower_modulus[i]);
        SetCoeff(modulus, i, to_ntl(packed));
    }
    return modulus;
}

// Zero coefficients take Euclid's algorithm off its usual path, and are rare in random elements.
uint8_t *sparse_array(const subject *s) {
    uint8_t *array = random_array(&s->ref, count);
    const size_t step = s->ref.base_bits / 8;
    for (size_t at = 0; at < count / 2 * s->size; at += step)
        if (random_below(2) == 0)
            memset(array + at, 0, step);
    return array;
}

START_TEST(towers_agree) {
    const subject *s = subject_at(_i);
    const NTL::GF2EX modulus = select_tower(s->ref);
    const uint8_t *a = sparse_array(s);
    const uint8_t *b = sparse_array(s);
    uint8_t *products = random_array(&s->ref, count);
    uint8_t *quotients = random_array(&s->ref, count);
    uint8_t *roots = random_array(&s->ref, count);
    gf2n_mul(s->field, products, a, b, count);
    gf2n_div(s->field, quotients, a, b, count);
    gf2n_sqrt(s->field, roots, a, count);

    for (size_t at = 0; at < count * s->size; at += s->size) {
        const NTL::GF2EX x = to_polynomial(s, a + at);
        const NTL::GF2EX y = to_polynomial(s, b + at);
        const NTL::GF2EX inverse = IsZero(y) != 0 ? y : InvMod(y, modulus);
        EXPECT(to_polynomial(s, products + at) == MulMod(x, y, modulus), "%s: mul", s->name);
        EXPECT(to_polynomial(s, quotients + at) == MulMod(x, inverse, modulus), "%s: div", s->name);
        EXPECT(SqrMod(to_polynomial(s, roots + at), modulus) == x, "%s: sqrt", s->name);
        EXPECT(gf2n_trace(s->field, a + at) == rep(trace(TraceMod(x, modulus))), "%s: trace",
               s->name);
    }
}
END_TEST

} // namespace

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "ntl-towers");
    for (int i = 0; i < subject_count(); i++)
        if (subject_at(i)->ref.base_bits != 0)
            tcase_add_loop_test(tcase, towers_agree, i, i + 1);
}
