#include "owner/listed.h"

#include <limits.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

#include "owner/vetting.h"
#include "protocol/share.h"
#include "protocol/text.h"
#include "system/message.h"
#include "system/record_file.h"

bool is_directory_provider(const char *name) {
    return provider_kind_of(name) == PROVIDER_DIRECTORY;
}

static char *join(const char *first, const char *second, const char *third) {
    const size_t size = strlen(first) + strlen(second) + strlen(third) + 1;
    char *text = allocate(size);
    snprintf(text, size, "%s%s%s", first, second, third);
    return text;
}

/* The path is not looked at, since it may be a dead mount, and its links are kept, since they may
 * be what stays the same when a disk comes back elsewhere. */
static char *absolute_path(const char *path) {
    char base[PATH_MAX] = "";
    if (*path != '/' && getcwd(base, sizeof base) == NULL)
        return join(path, "", "");
    char *whole = allocate(strlen(base) + strlen(path) + 2);
    char *end = stpcpy(whole, strcmp(base, "/") == 0 ? "" : base);
    bool may_climb = true; /* the working directory's own path has no links */
    for (size_t length = 0; *(path += strspn(path, "/")) != '\0'; path += length) {
        length = strcspn(path, "/");
        if (may_climb && length == 2 && strncmp(path, "..", 2) == 0) {
            end = end > whole ? strrchr(whole, '/') : end;
            *end = '\0';
        } else if (length != 1 || *path != '.') {
            end += sprintf(end, "/%.*s", (int)length, path);
            may_climb = false;
        }
    }
    if (end == whole)
        memcpy(whole, "/", 2);
    return whole;
}

static char *listed_form(const char *name) {
    if (is_directory_provider(name))
        return absolute_path(name);
    const char *command = provider_command(name);
    const char *served = command != NULL ? directory_served_by(command) : NULL;
    if (served == NULL || *served == '~' || provider_kind_of(served) == PROVIDER_S3)
        return join(name, "", "");
    char *path = absolute_path(served);
    char *word = shell_quote(path);
    char *form = join("exec:", SERVE_COMMAND, word);
    free(path);
    free(word);
    return form;
}

bool list_provider(name_list *list, const char *name) {
    char *form = listed_form(name);
    const bool listed = name_list_has(list, form) || name_list_add(list, form);
    free(form);
    return listed;
}

bool is_listed(const name_list *list, const char *name) {
    char *form = listed_form(name);
    const bool listed = name_list_has(list, form);
    free(form);
    return listed;
}

static bool may_be_used(const char *name, const provider_list *typed, const char *record_path) {
    const char *command = provider_command(name);
    if (!provider_name_is_valid(name))
        return false;
    if (is_directory_provider(name) && *name != '/')
        return complain("%s lists %s, which is not a full path. Give the providers", record_path,
                        name);
    return command == NULL || typed->runs_any_command || only_serves(command) ||
           complain("%s lists a command that could do anything, so nothing was run. If it is "
                    "yours, give --run-commands, or else the providers: %s",
                    record_path, name);
}

static bool overrides_the_record(const provider_list *typed) {
    for (size_t i = 0; i < typed->count; i++)
        if (!typed->takes_missing[i])
            return true;
    return false;
}

bool choose_providers(provider_list *used, const provider_list *typed, const record *file,
                      const char *record_path) {
    const name_list *listed = &file->description.providers;
    *used = *typed;
    if (overrides_the_record(typed))
        return true;
    name_list present = {0};
    for (size_t i = 0; i < typed->count; i++)
        list_provider(&present, typed->names[i]);
    for (size_t i = 0; i < listed->count; i++) {
        const char *name = name_list_at(listed, i);
        if (name_list_has(&present, name))
            continue;
        if (used->count == MAX_PROVIDERS)
            return complain("there can be at most %d providers, with those of %s", MAX_PROVIDERS,
                            record_path);
        if (!may_be_used(name, typed, record_path))
            return false;
        used->names[used->count++] = name;
        used->listed++;
    }
    return used->count > 0 ||
           complain("%s does not list its providers, so give them after it", record_path);
}

static bool has_foreign_share(provider *p, const keys *k) {
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        if (!has_column(p->listing.shares, j))
            continue;
        uint8_t header[HEADER_SIZE] = {0};
        task read;
        task_submit(&read, (task){.provider = p,
                                  .operation = OP_READ,
                                  .column = j,
                                  .bytes = header,
                                  .size = sizeof header});
        if (task_await(&read) && header_is_of_other_key(header, k, j))
            return true;
    }
    return false;
}

void spare_foreign_shares(fleet *f, const provider_list *used, const record *file) {
    keys k;
    keys_derive(&k, file);
    for (size_t i = 0; i < f->count; i++) {
        provider *p = f->providers[i];
        if (!fleet_has_from_record(f, used, p) || !has_foreign_share(p, &k))
            continue;
        complain("%s: its share was made with another key, so it is left alone. If the record is "
                 "the right one, give the providers",
                 p->name);
        provider_abandon(p);
    }
    sodium_memzero(&k, sizeof k);
}

static bool edit_list(name_list *edited, const name_list *old, const name_list *joining,
                      const name_list *leaving) {
    bool fits = true;
    size_t next = 0;
    for (size_t i = 0; i < old->count; i++) {
        const char *name = name_list_at(old, i);
        if (!name_list_has(leaving, name) || name_list_has(joining, name)) {
            fits &= name_list_add(edited, name);
            continue;
        }
        while (next < joining->count && name_list_has(old, name_list_at(joining, next)))
            next++;
        if (next < joining->count)
            fits &= name_list_add(edited, name_list_at(joining, next++));
    }
    for (; next < joining->count; next++)
        if (!name_list_has(old, name_list_at(joining, next)))
            fits &= name_list_add(edited, name_list_at(joining, next));
    return fits;
}

/* Returns how many. */
static size_t tell_of_absentees(const name_list *from, const name_list *in, const char *path,
                                const char *verb) {
    size_t count = 0;
    for (size_t i = 0; i < from->count; i++) {
        if (name_list_has(in, name_list_at(from, i)))
            continue;
        count++;
        if (verb != NULL)
            note("%s %s %s", path, verb, name_list_at(from, i));
    }
    return count;
}

typedef struct relisting {
    record record; /* as it is on the disk now: another command may have changed it */
    name_list old;
} relisting;

static bool save_list(relisting *r, const char *path, int *guard, const name_list *joining,
                      const name_list *leaving) {
    name_list *edited = &r->record.description.providers;
    r->old = *edited;
    *edited = (name_list){0};
    if (!edit_list(edited, &r->old, joining, leaving))
        return complain("%s has no room for so many providers, or for such long names", path);
    if (edited->count == r->old.count && tell_of_absentees(edited, &r->old, path, NULL) == 0)
        return true;
    if (!record_update(&r->record, path, guard))
        return false;
    tell_of_absentees(&r->old, edited, path, "no longer lists");
    tell_of_absentees(edited, &r->old, path, "now lists");
    note("copy %s off this machine again: an older copy has the key, but not this list", path);
    return true;
}

bool relist(const record *file, const char *path, int *guard, const name_list *joining,
            const name_list *leaving) {
    relisting *r = allocate(sizeof *r);
    const bool saved = record_load(&r->record, path) &&
                       (memcmp(r->record.id, file->id, ID_SIZE) == 0 ||
                        complain("%s has become the record of another file", path)) &&
                       save_list(r, path, guard, joining, leaving);
    wipe_and_free(r, sizeof *r);
    return saved;
}
