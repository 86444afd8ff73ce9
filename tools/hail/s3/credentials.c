#include "s3/credentials.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "s3/words.h"

enum { MAX_FILE_SIZE = 1 << 20 };

static const char *const variables[] = {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY",
                                        "AWS_SESSION_TOKEN", "AWS_REGION"};
static const char *const settings[] = {"aws_access_key_id", "aws_secret_access_key",
                                       "aws_session_token", "region"};

/* NULL if it is empty too. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

static char *trimmed(char *text) {
    char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1]))
        *--end = '\0';
    return text + strspn(text, " \t");
}

/* No key has a space or a quotation mark, so a comment or quotes around one are not part of it. */
static char *bare_value(char *text) {
    for (char *c = text; *c != '\0'; c++)
        if ((*c == ' ' || *c == '\t') && (c[1] == '#' || c[1] == ';'))
            *c = '\0';
    text = trimmed(text);
    const size_t length = strlen(text);
    if (length < 2 || (*text != '"' && *text != '\'') || text[length - 1] != *text)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

typedef struct parser {
    credentials *found;
    const char *profile, *path;
    unsigned line;
    bool is_inside, was_inside;
    char *reason;
} parser;

static bool take_line(parser *p, char *line) {
    if (*line == '\0' || *line == '#' || *line == ';')
        return true;
    if (*line == '[') {
        line[strcspn(line, "]")] = '\0';
        p->is_inside = strcmp(trimmed(line + 1), p->profile) == 0;
        p->was_inside |= p->is_inside;
        return true;
    }
    if (!p->is_inside)
        return true;
    char *sign = strpbrk(line, "=:");
    if (sign == NULL)
        return give_reason(p->reason, "line %u of %s is not NAME = VALUE", p->line, p->path);
    *sign = '\0';
    const char *name = trimmed(line);
    const char *value = bare_value(sign + 1);
    for (size_t i = 0; i < SETTING_COUNT && *value != '\0'; i++) {
        if (strcasecmp(name, settings[i]) != 0)
            continue;
        if (p->found->of[i] == NULL)
            p->found->of[i] = formatted("%s", value);
        else if (strcmp(p->found->of[i], value) != 0)
            return give_reason(p->reason, "line %u of %s gives the profile a second %s", p->line,
                               p->path, settings[i]);
    }
    return true;
}

static bool take_text(parser *p, char *text, size_t size) {
    if (size > MAX_FILE_SIZE)
        return give_reason(p->reason, "%s is over 1 MiB, so it is no credentials file", p->path);
    if (strlen(text) < size)
        return give_reason(p->reason, "%s has zero bytes, as UTF-16 does: save it as UTF-8",
                           p->path);
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (p->line = 1; *text != '\0'; p->line++) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!take_line(p, trimmed(text)))
            return false;
        text = next;
    }
    return p->was_inside || give_reason(p->reason, "%s has no line [%s]", p->path, p->profile);
}

static bool take_file(parser *p) {
    FILE *file = fopen(p->path, "rb");
    if (file == NULL)
        return give_reason(p->reason, "cannot read %s: %s", p->path, strerror(errno));
    char *text = allocate(MAX_FILE_SIZE + 2);
    const size_t size = fread(text, 1, MAX_FILE_SIZE + 1, file);
    const bool taken = ferror(file)
                           ? give_reason(p->reason, "cannot read %s: %s", p->path, strerror(errno))
                           : take_text(p, text, size);
    fclose(file);
    wipe_and_free(text, size);
    return taken;
}

static bool load_profile(credentials *c, const char *profile, char *reason) {
    const char *chosen = variable("AWS_SHARED_CREDENTIALS_FILE");
    const char *home = variable("HOME");
    if (chosen == NULL && home == NULL)
        return give_reason(reason, "set HOME or AWS_SHARED_CREDENTIALS_FILE, to find the profile");
    char *path = chosen != NULL ? formatted("%s", chosen) : formatted("%s/.aws/credentials", home);
    const bool loaded =
        take_file(&(parser){.found = c, .profile = profile, .path = path, .reason = reason});
    free(path);
    return loaded;
}

/* Each value goes into a header, which it must not be able to end. */
static bool are_usable(const credentials *c, const char *profile, char *reason) {
    const char *const *names = profile != NULL ? settings : variables;
    for (size_t i = 0; i < SESSION_TOKEN; i++)
        if (c->of[i] == NULL)
            return profile != NULL
                       ? give_reason(reason, "the profile %s has no %s", profile, names[i])
                       : give_reason(reason, "set %s, or name a profile: s3:PROFILE@URL", names[i]);
    for (size_t i = 0; i < REGION; i++)
        if (c->of[i] != NULL && !is_visible_ascii(c->of[i]))
            return give_reason(reason, "%s has a space, a control or a character outside ASCII",
                               names[i]);
    return consists_of(c->of[REGION], REGION_CHARACTERS) ||
           give_reason(reason, "a region has only letters, digits, hyphens and underscores");
}

bool credentials_load(credentials *c, const char *profile, char reason[MAX_REASON + 1]) {
    *c = (credentials){0};
    if (profile != NULL && !load_profile(c, profile, reason))
        return false;
    for (size_t i = profile != NULL ? REGION : 0; i < SETTING_COUNT; i++)
        if (c->of[i] == NULL && variable(variables[i]) != NULL)
            c->of[i] = formatted("%s", variable(variables[i]));
    if (c->of[REGION] == NULL)
        c->of[REGION] = formatted("us-east-1");
    return are_usable(c, profile, reason);
}

void credentials_free(credentials *c) {
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (c->of[i] != NULL)
            wipe_and_free(c->of[i], strlen(c->of[i]));
}

bool credentials_appear_in(const credentials *c, const char *text) {
    for (size_t i = 0; i < REGION; i++)
        if (c->of[i] != NULL && strstr(text, c->of[i]) != NULL)
            return true;
    return false;
}
