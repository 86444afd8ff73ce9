#include "commands/json.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#include "protocol/text.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

static unsigned depth;
static bool follows_a_value;

/* Each member of the outermost array has a line of its own. */
static void begin_value(const char *key) {
    if (follows_a_value)
        fputs(depth == 1 ? "," : ", ", stdout);
    if (depth == 1)
        putchar('\n');
    if (key != NULL)
        printf("\"%s\": ", key);
    follows_a_value = true;
}

void json_open(const char *key, char bracket) {
    begin_value(key);
    putchar(bracket);
    depth++;
    follows_a_value = false;
}

void json_close(char bracket) {
    printf(--depth == 0 ? "\n%c\n" : "%c", bracket);
    follows_a_value = true;
}

static size_t print_character(const char *text) {
    uint32_t code = 0;
    bool is_control = false;
    const size_t size = decode_character(text, &code);
    next_character(text, &is_control);
    if (size == 0 || is_control)
        printf("\\u%04" PRIx32, size == 0 ? REPLACEMENT_CHARACTER : code);
    else
        printf("%s%.*s", code == '"' || code == '\\' ? "\\" : "", (int)size, text);
    return size > 0 ? size : 1;
}

void json_text(const char *key, const char *text) {
    begin_value(key);
    if (text == NULL) {
        fputs("null", stdout);
        return;
    }
    putchar('"');
    while (*text != '\0')
        text += print_character(text);
    putchar('"');
}

void json_number(const char *key, uint64_t number) {
    begin_value(key);
    printf("%" PRIu64, number);
}

void json_describe(const record *file) {
    char id[2 * ID_SIZE + 1];
    json_text("name", file->is_described ? file->description.name : NULL);
    json_text("date", file->is_described ? file->description.date : NULL);
    json_text("id", sodium_bin2hex(id, sizeof id, file->id, ID_SIZE));
}
