#include "s3/words.h"

#include <stdarg.h>
#include <stdio.h>

char *formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = allocate(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

char *uri_encoded(const char *text, const char *also_kept) {
    char *encoded = allocate(3 * strlen(text) + 1);
    for (char *end = encoded; *text != '\0'; text++) {
        if (strchr(LETTERS_AND_DIGITS "-._~", *text) != NULL || strchr(also_kept, *text) != NULL)
            *end++ = *text;
        else
            end += snprintf(end, sizeof "%XX", "%%%02X", (unsigned char)*text);
    }
    return encoded;
}

bool give_reason(char reason[MAX_REASON + 1], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, MAX_REASON + 1, format, arguments);
    va_end(arguments);
    return false;
}

bool is_visible_ascii(const char *text) {
    while (*text > ' ' && *text <= '~')
        text++;
    return *text == '\0';
}
