/* Text from a user or a provider. */
#ifndef HAIL_TEXT_H
#define HAIL_TEXT_H

#include "protocol/base.h"

/* Digits only, and at most `limit`. */
bool parse_decimal(const char *text, uint64_t limit, uint64_t *value);

/* Writes at most size + 1 bytes: one line of printable ASCII, and a NUL. */
void make_printable(char *text, const uint8_t *bytes, size_t size);

#endif
