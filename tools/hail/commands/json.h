/* JSON on standard output. `key` is NULL inside an array. */
#ifndef HAIL_JSON_H
#define HAIL_JSON_H

#include "protocol/record.h"

/* An array or an object, by its bracket. */
void json_open(const char *key, char bracket);
void json_close(char bracket);

/* NULL is null. A byte that is not UTF-8 becomes U+FFFD, and a control is escaped. */
void json_text(const char *key, const char *text);
void json_number(const char *key, uint64_t number);

/* The members that say which file a record is of. */
void json_describe(const record *file);

#endif
