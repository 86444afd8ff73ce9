#include "protocol/text.h"

#include <stdio.h>

bool parse_decimal(const char *text, uint64_t limit, uint64_t *value) {
    *value = 0;
    for (const char *c = text; *c != '\0'; c++) {
        const uint64_t digit = (uint64_t)(*c - '0');
        if (digit > 9 || digit > limit || *value > (limit - digit) / 10)
            return false;
        *value = *value * 10 + digit;
    }
    return *text != '\0';
}

void make_printable(char *text, const uint8_t *bytes, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t c = bytes[i];
        if (c != ' ' && c != '\t' && c != '\n' && c != '\r')
            text[length++] = (char)(c > ' ' && c <= '~' ? c : '?');
        else if (length > 0 && text[length - 1] != ' ')
            text[length++] = ' ';
    }
    length -= length > 0 && text[length - 1] == ' ';
    text[length] = '\0';
}

/* C0, DEL and C1; the line and paragraph separators; and what reorders the text around it. */
static bool is_control_code(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Not by the locale, which under cron is C, where every accent would count as a control. */
size_t next_character(const char *text, bool *is_control) {
    const uint8_t *bytes = (const uint8_t *)text;
    const size_t size = bytes[0] < 0xc2 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fU >> size);
    size_t taken = 1;
    for (; taken < size && (bytes[taken] & 0xc0) == 0x80; taken++)
        code = code << 6 | (bytes[taken] & 0x3fU);
    const bool is_sequence = size > 1 && taken == size;
    *is_control = is_control_code(is_sequence ? code : bytes[0]);
    return is_sequence ? size : 1;
}

size_t decode_character(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    bool is_control = false;
    const size_t size = next_character(text, &is_control);
    *code = size == 1 ? bytes[0] : bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++)
        *code = *code << 6 | (bytes[i] & 0x3fU);
    const bool is_valid = bytes[0] < (size == 1 ? 0x80 : 0xf5) && *code >= least[size] &&
                          *code <= 0x10ffff && (*code < 0xd800 || *code > 0xdfff);
    return is_valid ? size : 0;
}

static bool has_control(const char *text) {
    bool is_control = false;
    while (*text != '\0' && !is_control)
        text += next_character(text, &is_control);
    return is_control;
}

/* Controls need $'...'. A quote goes into that in octal, so that a shell without the form still
 * sees one word of text. */
char *shell_quote(const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:@_";
    const size_t length = strlen(text);
    char *word = allocate(4 * length + sizeof "$''");
    if (length > 0 && strspn(text, plain) == length)
        return memcpy(word, text, length + 1);
    const bool escapes = has_control(text);
    char *end = word + sprintf(word, "%s'", escapes ? "$" : "");
    for (const uint8_t *c = (const uint8_t *)text; *c != '\0'; c++) {
        if (escapes && (*c < ' ' || *c > '~' || *c == '\'' || *c == '\\'))
            end += sprintf(end, "\\%03o", *c);
        else if (*c == '\'')
            end += sprintf(end, "'\\''");
        else
            *end++ = (char)*c;
    }
    *end = '\'';
    return word;
}
