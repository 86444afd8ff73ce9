/* What a record of version 2 says of its file, and how any text becomes one word of a record. */
#ifndef HAIL_DESCRIPTION_H
#define HAIL_DESCRIPTION_H

#include "protocol/layout.h"

enum {
    MAX_NAME_LENGTH = 255,
    DATE_SIZE = sizeof "2000-01-01T00:00:00Z",
    MAX_LISTED = 2 * MAX_COLUMNS,
    /* The providers' words together. A record then stays within its limit even in UTF-16. */
    MAX_LIST_LENGTH = 6000
};

typedef struct name_list {
    size_t count;
    size_t length;                            /* as words */
    char texts[MAX_LIST_LENGTH + MAX_LISTED]; /* one after another, each with its NUL */
} name_list;

typedef struct description {
    char name[MAX_NAME_LENGTH + 1];
    char date[DATE_SIZE]; /* in UTC */
    name_list providers;
} description;

/* False, with the list as it was, if there is no room. */
bool name_list_add(name_list *list, const char *name);
const char *name_list_at(const name_list *list, size_t index);
bool name_list_has(const name_list *list, const char *name);

/* Writes at most three bytes for each of the text's, and no NUL. Returns how many. */
size_t text_to_word(char *word, const char *text);

/* False unless text_to_word makes that word, from a text that is not empty and fits in `size`. */
bool word_to_text(char *text, size_t size, const char *word);

/* From a record's word, which is in lower case. */
bool word_to_date(char date[DATE_SIZE], const char *word);

#endif
