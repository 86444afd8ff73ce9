// Every field in the polynomial basis, against NTL.
#include "reference/ntl_field.hpp"
#include "support/test.h"

namespace {

constexpr size_t count = 75;

template <typename Expected>
void expect_each(const subject *s, const char *what, const uint8_t *results, Expected expected) {
    for (size_t at = 0; at < count * s->size; at += s->size) {
        element packed;
        from_ntl(packed, expected(at));
        EXPECT(memcmp(results + at, packed, s->size) == 0, "%s: %s differs", s->name, what);
    }
}

START_TEST(arrays_agree) {
    const subject *s = subject_at(_i);
    select_ntl_field(s->ref);
    const uint8_t *a = random_array(&s->ref, count);
    const uint8_t *b = random_array(&s->ref, count);
    uint8_t *r = random_array(&s->ref, count);

    gf2n_mul(s->field, r, a, b, count);
    expect_each(s, "mul", r, [&](size_t at) { return to_ntl(a + at) * to_ntl(b + at); });
    gf2n_div(s->field, r, a, b, count);
    expect_each(s, "div", r, [&](size_t at) {
        return IsZero(to_ntl(b + at)) != 0 ? NTL::GF2E() : to_ntl(a + at) / to_ntl(b + at);
    });
    gf2n_sqr(s->field, r, a, count);
    expect_each(s, "sqr", r, [&](size_t at) { return sqr(to_ntl(a + at)); });
    gf2n_sqrt(s->field, r, a, count);
    const NTL::ZZ half_order = NTL::GF2E::cardinality() / 2;
    expect_each(s, "sqrt", r, [&](size_t at) { return power(to_ntl(a + at), half_order); });
}
END_TEST

START_TEST(powers_and_traces_agree) {
    const subject *s = subject_at(_i);
    select_ntl_field(s->ref);
    const uint8_t *a = random_array(&s->ref, count);
    uint8_t *r = random_array(&s->ref, count);
    uint8_t exponent[21];
    random_bytes(exponent, sizeof exponent);

    for (size_t at = 0; at < count * s->size; at += s->size) {
        gf2n_pow(s->field, r + at, a + at, exponent, sizeof exponent);
        EXPECT(gf2n_trace(s->field, a + at) == rep(trace(to_ntl(a + at))), "%s: trace", s->name);
    }
    const NTL::ZZ e = NTL::ZZFromBytes(exponent, sizeof exponent);
    expect_each(s, "pow", r, [&](size_t at) { return power(to_ntl(a + at), e); });
}
END_TEST

} // namespace

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "ntl");
    for (int i = 0; i < subject_count(); i++) {
        if (gf2n_field_basis(subject_at(i)->field) == GF2N_BASIS_POLYNOMIAL) {
            tcase_add_loop_test(tcase, arrays_agree, i, i + 1);
            tcase_add_loop_test(tcase, powers_and_traces_agree, i, i + 1);
        }
    }
}
