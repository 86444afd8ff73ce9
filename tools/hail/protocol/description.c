#include "protocol/description.h"

static const char hex_digits[] = "0123456789abcdef";

/* A record is read in lower case, so capitals are escaped too. */
static bool stands_for_itself(char c) {
    return c != '\0' && strchr("abcdefghijklmnopqrstuvwxyz0123456789+,-./:=@_~", c) != NULL;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    for (; *text != '\0'; text++)
        length += stands_for_itself(*text) ? 1 : 3;
    return length;
}

size_t text_to_word(char *word, const char *text) {
    char *end = word;
    for (; *text != '\0'; text++) {
        if (stands_for_itself(*text)) {
            *end++ = *text;
            continue;
        }
        *end++ = '%';
        *end++ = hex_digits[(uint8_t)*text >> 4];
        *end++ = hex_digits[(uint8_t)*text & 15];
    }
    return (size_t)(end - word);
}

/* The byte that the word starts with, or NUL if that is malformed. */
static char take_byte(const char **word) {
    const char *at = (*word)++;
    if (stands_for_itself(*at))
        return *at;
    if (*at != '%' || strspn(at + 1, hex_digits) < 2)
        return '\0';
    *word += 2;
    const char byte = (char)(16 * (strchr(hex_digits, at[1]) - hex_digits) +
                             (strchr(hex_digits, at[2]) - hex_digits));
    return (char)(stands_for_itself(byte) ? '\0' : byte);
}

bool word_to_text(char *text, size_t size, const char *word) {
    size_t length = 0;
    while (*word != '\0')
        if (length + 1 == size || (text[length++] = take_byte(&word)) == '\0')
            return false;
    text[length] = '\0';
    return length > 0;
}

bool word_to_date(char date[DATE_SIZE], const char *word) {
    static const char form[] = "0000-00-00t00:00:00z";
    for (size_t i = 0; i < DATE_SIZE; i++) {
        if (form[i] == '0' ? word[i] < '0' || word[i] > '9' : word[i] != form[i])
            return false;
        date[i] = (char)(word[i] >= 'a' ? word[i] - 'a' + 'A' : word[i]);
    }
    return true;
}

static size_t offset_of(const name_list *list, size_t index) {
    size_t offset = 0;
    for (; index > 0; index--)
        offset += strlen(list->texts + offset) + 1;
    return offset;
}

bool name_list_add(name_list *list, const char *name) {
    const size_t length = word_length(name);
    if (list->count == MAX_LISTED || length > MAX_LIST_LENGTH - list->length)
        return false;
    memcpy(list->texts + offset_of(list, list->count), name, strlen(name) + 1);
    list->count++;
    list->length += length;
    return true;
}

const char *name_list_at(const name_list *list, size_t index) {
    return list->texts + offset_of(list, index);
}

bool name_list_has(const name_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(name_list_at(list, i), name) == 0)
            return true;
    return false;
}
