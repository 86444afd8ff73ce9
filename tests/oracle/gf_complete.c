/* The fields that GF-Complete also has, against it. It is told the width alone, so this also shows
 * that the default moduli are the same. */
#include "reference/gf_complete_field.h"
#include "support/test.h"

enum { PAIRS = 1003 };

static void expect_same(const subject *s, const char *what, const uint8_t *ours,
                        gf_complete_value theirs) {
    element packed;
    from_gf_complete(s->ref.degree, packed, theirs);
    EXPECT(memcmp(ours, packed, s->size) == 0, "%s: %s differs", s->name, what);
}

START_TEST(products_and_quotients_agree) {
    const subject *s = subject_at(_i);
    const unsigned n = s->ref.degree;
    const uint8_t *a = random_array(&s->ref, PAIRS);
    const uint8_t *b = random_array(&s->ref, PAIRS);
    uint8_t *products = random_array(&s->ref, PAIRS);
    uint8_t *quotients = random_array(&s->ref, PAIRS);
    gf2n_mul(s->field, products, a, b, PAIRS);
    gf2n_div(s->field, quotients, a, b, PAIRS);

    gf_t gf;
    EXPECT(gf_init_easy(&gf, (int)n), "GF-Complete refused width %u", n);
    for (size_t at = 0; at < PAIRS * s->size; at += s->size) {
        gf_complete_value x = to_gf_complete(n, a + at);
        gf_complete_value y = to_gf_complete(n, b + at);
        gf_complete_value r = {{0, 0}};
        gf_complete_apply(&gf, &gf.multiply, n, &r, &x, &y, 1);
        expect_same(s, "mul", products + at, r);
        if (!reference_is_zero(&s->ref, b + at)) {
            gf_complete_apply(&gf, &gf.divide, n, &r, &x, &y, 1);
            expect_same(s, "div", quotients + at, r);
        }
    }
    gf_free(&gf, 1);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "gf-complete");
    for (int i = 0; i < subject_count(); i++)
        if (gf_complete_has(subject_at(i)->ref.degree) && is_default_field(subject_at(i)))
            tcase_add_loop_test(tcase, products_and_quotients_agree, i, i + 1);
}
