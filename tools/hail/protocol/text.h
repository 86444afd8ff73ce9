/* Text from a user or a provider. */
#ifndef HAIL_TEXT_H
#define HAIL_TEXT_H

#include "protocol/base.h"

/* Digits only, and at most `limit`. */
bool parse_decimal(const char *text, uint64_t limit, uint64_t *value);

/* Writes at most size + 1 bytes: one line of printable ASCII, and a NUL. */
void make_printable(char *text, const uint8_t *bytes, size_t size);

/* The size of the character that starts a user's text, which is UTF-8 or else a single byte.
 * *is_control tells whether a terminal would act on it, instead of showing it. */
size_t next_character(const char *text, bool *is_control);

/* The size of the well-formed UTF-8 character that starts the text, or 0. */
size_t decode_character(const char *text, uint32_t *code);

/* The text as one word for a shell, with no control in it. The caller frees it. */
char *shell_quote(const char *text);

#endif
