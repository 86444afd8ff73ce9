/* gf2n_parse against its grammar as a regular expression, and gf2n_format against the digits. */
#include <ctype.h>
#include <regex.h>

#include <gf2n/gf2n.h>

#include "fuzz.h"

static bool is_well_formed(const char *text) {
    static regex_t grammar;
    static bool is_compiled;
    if (!is_compiled)
        CHECK(regcomp(&grammar, "^[ \t\r\n]*(0x)?[0-9a-f]([ _]*[0-9a-f])*[ \t\r\n]*$",
                      REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0);
    is_compiled = true;
    return regexec(&grammar, text, 0, NULL, 0) == 0;
}

/* In lower case, without leading zeros. */
static char *significant_digits(const char *text) {
    char *digits = (char *)filled(0, strlen(text) + 1);
    for (char *end = digits; *text != '\0'; text++)
        if (isxdigit((unsigned char)*text) && (*text != '0' || end > digits))
            *end++ = (char)tolower(*text);
    return digits;
}

static void check_value(const gf2n_field *f, const uint8_t *value, const char *digits) {
    const size_t length = strlen(digits);
    for (size_t i = 0; i < 2 * gf2n_field_element_size(f); i++)
        CHECK("0123456789abcdef"[value[i / 2] >> i % 2 * 4 & 15] ==
              (i < length ? digits[length - 1 - i] : '0'));

    const size_t width = (gf2n_field_degree(f) + 3) / 4;
    char *text = (char *)filled('?', width + 1);
    CHECK(gf2n_format(f, text, width, value) == GF2N_ERR_SIZE && is_all('?', text, width + 1));
    CHECK(gf2n_format(f, text, width + 1, value) == GF2N_OK);
    CHECK(is_all('0', text, width - length) && strcmp(text + width - length, digits) == 0);
    free(text);
}

static void check(const gf2n_field *f, const char *text, gf2n_status expected, const char *digits) {
    const size_t size = gf2n_field_element_size(f);
    uint8_t *value = filled(0xA5, size);
    CHECK(gf2n_parse(f, value, text) == expected);
    if (expected == GF2N_OK)
        check_value(f, value, digits);
    else
        CHECK(is_all(0xA5, value, size));
    free(value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const unsigned degrees[] = {2, 7, 8, 13, 64, 65, 128, 233, 4096};
    static gf2n_field *fields[COUNT(degrees)];
    char *text = take_text(&(input){data, size});
    char *digits = significant_digits(text);
    size_t bits = 4 * strlen(digits);
    for (const char *below = "842"; bits > 0 && *below != '\0'; below++)
        bits -= digits[0] < *below;
    const bool is_readable = is_well_formed(text);

    for (size_t i = 0; i < COUNT(degrees); i++) {
        if (fields[i] == NULL)
            CHECK(gf2n_field_new(&fields[i], degrees[i], GF2N_BASIS_POLYNOMIAL,
                                 GF2N_BACKEND_AUTO) == GF2N_OK);
        const gf2n_status by_size = bits > degrees[i] ? GF2N_ERR_LIMIT : GF2N_OK;
        check(fields[i], text, is_readable ? by_size : GF2N_ERR_SYNTAX, digits);
    }
    free(digits);
    free(text);
    return 0;
}
