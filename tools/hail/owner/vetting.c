#include "owner/vetting.h"

#include <string.h>

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static bool skip(const char **text, const char *start) {
    const bool starts = strncmp(*text, start, strlen(start)) == 0;
    *text += starts ? strlen(start) : 0;
    return starts;
}

/* One that means nothing to a shell, here or at the far end, and is no option. */
static bool skip_word(const char **text, const char *letters) {
    const size_t length = **text == '-' ? 0 : strspn(*text, letters);
    *text += length;
    return length > 0;
}

static bool skip_path(const char **text) {
    return skip_word(text, ALPHANUMERIC "+,-./:@_~");
}

static bool skip_name(const char **text) {
    return skip_word(text, ALPHANUMERIC "-._");
}

static bool skip_ssh_arguments(const char **text) {
    while (skip(text, "-p ") || skip(text, "-i "))
        if (!skip_path(text) || !skip(text, " "))
            return false;
    return skip_name(text) && (!skip(text, "@") || skip_name(text)) && skip(text, " ");
}

const char *directory_served_by(const char *command) {
    if (!skip(&command, SERVE_COMMAND))
        return NULL;
    const char *end = command;
    return skip_path(&end) && *end == '\0' ? command : NULL;
}

/* Quotes are safe only here: the far end's shell would see the text without them. */
bool only_serves(const char *command) {
    if (skip(&command, SERVE_COMMAND "'/"))
        return strcmp(command + strcspn(command, "'"), "'") == 0;
    return (!skip(&command, "ssh ") || skip_ssh_arguments(&command)) &&
           directory_served_by(command) != NULL;
}
