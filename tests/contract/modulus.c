/* Opening a field by its modulus. */
#include <stdio.h>

#include "contract/contract.h"
#include "reference/typed_fields.h"

static void expect_refusal(const char *modulus, int backend, gf2n_status expected) {
    gf2n_field *f = subject_at(0)->field;
    const gf2n_status status = gf2n_field_new_modulus(&f, modulus, (gf2n_backend)backend);
    EXPECT(status == expected && f == NULL, "'%.40s' gave '%s'", modulus != NULL ? modulus : "NULL",
           gf2n_strerror(status));
}

static void expect_field(const char *text, const char *modulus) {
    gf2n_field *f = NULL;
    EXPECT_OK(gf2n_field_new_modulus(&f, text, GF2N_BACKEND_AUTO));
    EXPECT(strcmp(gf2n_field_modulus(f), modulus) == 0, "%s gave %s", text, gf2n_field_modulus(f));
    gf2n_field_free(f);
}

START_TEST(every_spelling_finds_the_field) {
    const char *modulus = gf2n_field_modulus(subject_at(_i)->field);
    reference ref;
    reference_open(&ref, modulus);
    char *sum = (char *)buffer_before_guard(20 * ((size_t)ref.degree + 1));
    char *list = (char *)buffer_before_guard(20 * ((size_t)ref.degree + 1));
    for (unsigned i = 0; i <= ref.degree; i++) {
        if (ref.modulus[i / 64] >> i % 64 & 1) {
            snprintf(sum + strlen(sum), 20, "%sX**%u", i > 0 ? " + " : "", i);
            snprintf(list + strlen(list), 16, "%s%u", i > 0 ? ", " : "", i);
        }
    }
    char hex[2 * MAX_ELEMENT_SIZE + 4] = "0x";
    for (unsigned i = 0, top = ref.degree / 4; i <= top; i++)
        hex[2 + top - i] = "0123456789ABCDEF"[ref.modulus[i / 16] >> i % 16 * 4 & 15];
    expect_field(sum, modulus);
    expect_field(list, modulus);
    expect_field(hex, modulus);
}
END_TEST

START_TEST(a_modulus_may_be_pasted) {
    expect_field("$f(z) = z^{163} + z^7 + z^6 + z^3 + 1$.", "x^163+x^7+x^6+x^3+1");
    expect_field("[233, 74, 0]", "x^233+x^74+1");
    expect_field("2^128 + 2^7 + 2^2 + 2 + 1", "x^128+x^7+x^2+x+1");
    expect_field("02:00:00:00:00:00:00:00:00:00:00:00:00:02:01", "x^113+x^9+1");
    expect_field("0b100011101", "x^8+x^4+x^3+x^2+1");
    expect_field("0o435", "x^8+x^4+x^3+x^2+1");
}
END_TEST

START_TEST(a_bad_modulus_is_refused) {
    static const struct {
        const char *text;
        gf2n_status status;
    } cases[] = {
        {NULL, GF2N_ERR_ARGUMENT},
        {"x+1", GF2N_ERR_ARGUMENT},
        {"0x1", GF2N_ERR_ARGUMENT},
        {"0x0", GF2N_ERR_ARGUMENT},
        {"", GF2N_ERR_SYNTAX},
        {"283", GF2N_ERR_SYNTAX},
        {"11D", GF2N_ERR_SYNTAX},
        {"[1 1 0 1 1 0 0 0 1]", GF2N_ERR_SYNTAX},
        {"x^8+x^4+x^4+x+1", GF2N_ERR_SYNTAX},
        {"x^4+x^2+2x+1 over 16", GF2N_ERR_SYNTAX},
        {"x^4097+x+1", GF2N_ERR_LIMIT},
        {"x^8+x^4+x^3+x^2+x", GF2N_ERR_REDUCIBLE},
        {"x^2+1", GF2N_ERR_REDUCIBLE},
        {"0x1B", GF2N_ERR_REDUCIBLE},
        {"x^4096+x^2+x+1", GF2N_ERR_REDUCIBLE},
        {"x^4096", GF2N_ERR_REDUCIBLE},
        {"x^4+x^2+1", GF2N_ERR_REDUCIBLE},
        {"x^64+x+1", GF2N_ERR_REDUCIBLE},
        {"x^4096+x^4095+1", GF2N_ERR_REDUCIBLE},
        {"x^99999999999999999999+1", GF2N_ERR_LIMIT},
        {"163,7,6,3,-1", GF2N_ERR_SYNTAX},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_refusal(cases[i].text, GF2N_BACKEND_AUTO, cases[i].status);

    enum { LONGEST = 65536 };
    char *padded = memset(buffer_before_guard(LONGEST + 2), ' ', LONGEST + 1);
    const char *modulus = typed_fields[0].modulus;
    padded[snprintf(padded, LONGEST, "%s", modulus)] = ' ';
    expect_refusal(padded, GF2N_BACKEND_AUTO, GF2N_ERR_LIMIT);
    padded[LONGEST] = '\0';
    expect_field(padded, modulus);

    expect_refusal(modulus, -1, GF2N_ERR_ARGUMENT);
    expect_refusal(modulus, past_the_last_backend(), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_field_new_modulus(NULL, modulus, GF2N_BACKEND_AUTO), GF2N_ERR_ARGUMENT);
}
END_TEST

/* All are irreducible, and they differ from a default modulus in the low word or a higher one. */
START_TEST(a_modulus_outside_the_manifest_is_not_mistaken_for_one_in_it) {
    static const char *const moduli[] = {"x^2+x+1", "x^8+x^4+x^3+x+1", "x^32+x^7+x^3+x^2+1",
                                         "x^128+x^127+x^126+x^121+1"};
    for (size_t i = 0; i < COUNT(moduli); i++)
        expect_field(moduli[i], moduli[i]);
}
END_TEST

void add_modulus_tests(TCase *tcase) {
    for (int i = 0; i < subject_count(); i++)
        if (gf2n_field_basis(subject_at(i)->field) == GF2N_BASIS_POLYNOMIAL &&
            gf2n_field_backend(subject_at(i)->field) == GF2N_BACKEND_AUTO)
            tcase_add_loop_test(tcase, every_spelling_finds_the_field, i, i + 1);
    tcase_add_test(tcase, a_modulus_may_be_pasted);
    tcase_add_test(tcase, a_bad_modulus_is_refused);
    tcase_add_test(tcase, a_modulus_outside_the_manifest_is_not_mistaken_for_one_in_it);
}
