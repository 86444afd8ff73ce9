/* Strings on the heap, which the caller frees, and reasons for failing. */
#ifndef HAIL_S3_WORDS_H
#define HAIL_S3_WORDS_H

#include "protocol/wire.h"

#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

__attribute__((format(printf, 1, 2))) char *formatted(const char *format, ...);

/* As a signature needs it: all but letters, digits, -._~ and those in `also_kept` become %XX. */
char *uri_encoded(const char *text, const char *also_kept);

/* It returns false, for the caller to pass on. */
__attribute__((format(printf, 2, 3))) bool give_reason(char reason[MAX_REASON + 1],
                                                       const char *format, ...);

/* False for the empty string. */
static inline bool consists_of(const char *text, const char *characters) {
    return *text != '\0' && text[strspn(text, characters)] == '\0';
}

bool is_visible_ascii(const char *text);

#endif
