/* A share's name and header. */
#ifndef HAIL_SHARE_H
#define HAIL_SHARE_H

#include "protocol/keys.h"

enum { NAME_SIZE = 80 };

/* "ID.JJ.", with which the names of a column's share and of its parts begin. */
void share_stem(char stem[NAME_SIZE], const uint8_t id[ID_SIZE], unsigned column);
void share_name(char name[NAME_SIZE], const uint8_t id[ID_SIZE], unsigned column);

/* Of any file, and with no key to check them by. */
bool starts_like_share_name(const char *name); /* as its parts do too */
bool looks_like_share_name(const char *name);
bool looks_like_share(const uint8_t *bytes, size_t size);

/* Whether the bytes begin with a header that names this file. If so it sets *column. */
bool header_claims(const uint8_t *bytes, size_t size, const uint8_t id[ID_SIZE], unsigned *column);

void header_format(uint8_t header[HEADER_SIZE], const keys *k, unsigned column);

/* Whether the header is whole, but made with another key: its MAC alone is wrong, and not in just a
 * few bytes. */
bool header_is_of_other_key(const uint8_t header[HEADER_SIZE], const keys *k, unsigned column);

/* Whether the bytes begin with an authentic header of this file, for a column below `columns`. If
 * so it sets *column. */
bool header_parse(const uint8_t *bytes, size_t size, const keys *k, unsigned columns,
                  unsigned *column);

#endif
