#include "protocol/text.h"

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
