/* Elements as hexadecimal text. */
#include <string.h>

#include "core/ops.h"
#include "text/polynomial_text.h"

static const char white_space[] = " \t\r\n";

gf2n_status gf2n_parse(const gf2n_field *f, void *dst, const char *text) {
    if (f == NULL || dst == NULL || text == NULL)
        return GF2N_ERR_ARGUMENT;

    text += strspn(text, white_space);
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        text += 2;
    size_t length = strspn(text, "0123456789abcdefABCDEF _");
    if (text[length + strspn(text + length, white_space)] != '\0')
        return GF2N_ERR_SYNTAX;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    if (length == 0 || hex_digit_value(text[0]) < 0 || hex_digit_value(text[length - 1]) < 0)
        return GF2N_ERR_SYNTAX;

    uint8_t value[GF2N_MAX_ELEMENT_SIZE] = {0};
    unsigned filled = 0; /* bits, up to the degree */
    while (length-- > 0) {
        const int digit = hex_digit_value(text[length]);
        if (digit < 0)
            continue;
        const unsigned room = GF2N_MIN(f->spec->degree - filled, 4);
        if (digit >> room != 0)
            return GF2N_ERR_LIMIT;
        if (room > 0)
            value[filled / 8] |= (uint8_t)(digit << filled % 8);
        filled += room;
    }
    memcpy(dst, value, f->element_size);
    return GF2N_OK;
}

gf2n_status gf2n_format(const gf2n_field *f, char *text, size_t text_size, const void *a) {
    if (f == NULL || a == NULL || (text == NULL && text_size > 0))
        return GF2N_ERR_ARGUMENT;
    const size_t digits = (f->spec->degree + 3) / 4;
    if (text_size <= digits)
        return GF2N_ERR_SIZE;

    uint64_t x[GF2N_MAX_WORDS] = {0};
    unpack_element(f->spec, x, a);
    for (size_t i = 0; i < digits; i++)
        text[digits - 1 - i] = "0123456789abcdef"[x[i / 16] >> i % 16 * 4 & 15];
    text[digits] = '\0';
    return GF2N_OK;
}
