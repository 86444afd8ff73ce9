/* parse and format. */
#include <stdio.h>

#include "contract/contract.h"

START_TEST(text_makes_the_round_trip) {
    const subject *s = subject_at(_i);
    const size_t digits = (s->ref.degree + 3) / 4;
    char *text = (char *)buffer_before_guard(digits + 1);
    uint8_t *parsed = buffer_before_guard(s->size);
    for (int trial = 0; trial < 40; trial++) {
        const uint8_t *a = random_array(&s->ref, 1);
        element canonical;
        char expected[2 * MAX_ELEMENT_SIZE + 1];
        reference_copy(&s->ref, canonical, a);
        for (size_t i = 0; i < s->size; i++)
            snprintf(expected + 2 * i, 3, "%02x", canonical[s->size - 1 - i]);

        EXPECT_OK(gf2n_format(s->field, text, digits + 1, a));
        EXPECT(strcmp(text, expected + digits % 2) == 0, "%s: %s for %s", s->name, text, expected);
        EXPECT_OK(gf2n_parse(s->field, parsed, text));
        EXPECT(memcmp(parsed, canonical, s->size) == 0, "%s: %s read wrongly", s->name, text);
    }
}
END_TEST

START_TEST(the_first_value_too_large_is_refused) {
    const subject *s = subject_at(_i);
    const unsigned n = s->ref.degree;
    char text[2 * MAX_ELEMENT_SIZE + 2] = {"1248"[n % 4]};
    memset(text + 1, '0', n / 4);
    element dst = {0xAA};
    EXPECT_STATUS(gf2n_parse(s->field, dst, text), GF2N_ERR_LIMIT);
    EXPECT(dst[0] == 0xAA, "%s: a failure wrote its result", s->name);
}
END_TEST

START_TEST(a_short_buffer_is_refused) {
    const subject *s = subject_at(_i);
    const element a = {1};
    char text[2 * MAX_ELEMENT_SIZE + 1] = "kept";
    EXPECT_STATUS(gf2n_format(s->field, text, (s->ref.degree + 3) / 4, a), GF2N_ERR_SIZE);
    EXPECT_STATUS(gf2n_format(s->field, NULL, 0, a), GF2N_ERR_SIZE);
    EXPECT_STATUS(gf2n_format(s->field, NULL, sizeof text, a), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_format(s->field, text, sizeof text, NULL), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_format(NULL, text, sizeof text, a), GF2N_ERR_ARGUMENT);
    EXPECT(strcmp(text, "kept") == 0, "%s: a failure wrote its result", s->name);
}
END_TEST

START_TEST(the_forms_that_people_type) {
    static const char *const same[] = {
        "abcdef1",  "0xABCDEF1",    "0XaBcDeF1",      "0abc def1",
        "abc_def1", " abcdef1\r\n", "\t0xabc  def1 ", "00000000000000000000abcdef1"};
    for (size_t i = 0; i < COUNT(same); i++) {
        uint8_t bytes[8];
        EXPECT_OK(gf2n_parse(gf2n_field_get(64), bytes, same[i]));
        EXPECT(memcmp(bytes, "\xf1\xde\xbc\x0a\0\0\0", 8) == 0, "'%s' read wrongly", same[i]);
    }
}
END_TEST

START_TEST(unreadable_text_is_refused) {
    static const char *const bad[] = {"",
                                      " ",
                                      "0x",
                                      "x1",
                                      "_1",
                                      "1_",
                                      "0x_1",
                                      "0x 1",
                                      "-1",
                                      "+1",
                                      "1g",
                                      "1.0",
                                      "1,2",
                                      "1\n2",
                                      "0x0x1",
                                      "\xC3\xA9",
                                      "fffffffffffffffffffz"};
    const gf2n_field *f = gf2n_field_get(64);
    uint8_t bytes[8] = {0xAA};
    for (size_t i = 0; i < COUNT(bad); i++)
        EXPECT(gf2n_parse(f, bytes, bad[i]) == GF2N_ERR_SYNTAX, "'%s' was not SYNTAX", bad[i]);
    EXPECT_STATUS(gf2n_parse(NULL, bytes, "1"), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_parse(f, NULL, "1"), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_parse(f, bytes, NULL), GF2N_ERR_ARGUMENT);
    EXPECT(memcmp(bytes, "\xAA\0\0\0\0\0\0", 8) == 0, "a failure wrote its result");
}
END_TEST

void add_text_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, text_makes_the_round_trip);
    ADD_FOR_EACH_SUBJECT(tcase, the_first_value_too_large_is_refused);
    ADD_FOR_EACH_SUBJECT(tcase, a_short_buffer_is_refused);
    if (gf2n_field_get(64) != NULL) {
        tcase_add_test(tcase, the_forms_that_people_type);
        tcase_add_test(tcase, unreadable_text_is_refused);
    }
}
