#include "owner/placement.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/share.h"
#include "system/descriptor.h"
#include "system/files.h"
#include "system/message.h"
#include "system/part.h"

static bool is_directory_of(void *context, int directory) {
    const listing *l = context;
    struct stat status;
    return fstat(directory, &status) == 0 && (uint64_t)status.st_dev == l->device &&
           (uint64_t)status.st_ino == l->inode;
}

/* What a command says of its directory may be a lie, or true of another machine. */
static bool is_inside(const char *path, provider *p) {
    return provider_kind_of(p->name) == PROVIDER_DIRECTORY &&
           lies_under(path, is_directory_of, &p->listing);
}

static const provider *provider_around(const char *path, const fleet *f) {
    for (size_t i = 0; i < f->count; i++)
        if (is_inside(path, f->providers[i]))
            return f->providers[i];
    return NULL;
}

/* A provider that was left out, is behind a command or serves another file is known by what it
 * holds. The search goes up from a path's directory. */
typedef struct share_search {
    const record *file;
    bool wants_only_own_parts;
    bool counts_other_files; /* in the directory in hand */
    unsigned levels;         /* how many directories had nothing */
    char found[NAME_SIZE];
    char directory[PATH_MAX]; /* of what was found */
} share_search;

static bool is_own_part(const record *file, const char *name) {
    for (unsigned j = 0; j < file->shape.columns; j++) {
        char stem[NAME_SIZE];
        share_stem(stem, file->id, j);
        if (is_part_of(name, stem))
            return true;
    }
    return false;
}

static bool stop_at_share(void *context, const char *name) {
    share_search *s = context;
    const bool counts = looks_like_share_name(name)
                            ? s->counts_other_files
                            : starts_like_share_name(name) && is_own_part(s->file, name);
    if (counts)
        snprintf(s->found, sizeof s->found, "%s", name);
    return !counts;
}

/* By name, so even in a directory that cannot be listed. */
static bool holds_own_share(share_search *s, int directory) {
    for (unsigned j = 0; j < s->file->shape.columns; j++) {
        struct stat status;
        share_name(s->found, s->file->id, j);
        if (fstatat(directory, s->found, &status, AT_SYMLINK_NOFOLLOW) == 0)
            return true;
    }
    s->found[0] = '\0';
    return false;
}

/* Anyone can leave a share in /tmp, which must not bar every directory below it. */
static bool is_common_to_all(int directory) {
    struct stat status;
    return fstat(directory, &status) == 0 && (status.st_mode & S_ISVTX) &&
           (status.st_mode & S_IWOTH);
}

static bool holds_share(void *context, int directory) {
    share_search *s = context;
    s->counts_other_files =
        !s->wants_only_own_parts && (s->levels == 0 || !is_common_to_all(directory));
    if (s->wants_only_own_parts || !holds_own_share(s, directory))
        visit_directory(directory, stop_at_share, s);
    s->levels += s->found[0] == '\0';
    return s->found[0] != '\0';
}

static bool lies_under_share(const char *path, share_search *s) {
    if (!lies_under(path, holds_share, s))
        return false;
    char climb[PATH_MAX];
    size_t length =
        (size_t)snprintf(climb, sizeof climb, "%.*s.", (int)(last_name(path) - path), path);
    for (unsigned i = 0; i < s->levels && length < sizeof climb; i++)
        length += (size_t)snprintf(climb + length, sizeof climb - length, "/..");
    if (realpath(climb, s->directory) == NULL)
        memcpy(s->directory, climb, strlen(climb) + 1);
    return true;
}

/* `role` is what the file is to the user, and `secret` what it holds. */
static bool is_outside_providers(const char *role, const char *secret, const char *title,
                                 const char *path, const fleet *f, const record *file) {
    const provider *p = provider_around(path, f);
    if (p != NULL)
        return complain("the %s %s would be inside the provider %s, which must not have the %s",
                        role, title, p->name, secret);
    share_search s = {.file = file};
    return !lies_under_share(path, &s) ||
           complain("the %s %s would be inside a provider, which must not have the %s: %s holds "
                    "the share %s",
                    role, title, secret, s.directory, s.found);
}

bool is_safe_for_record(const char *path, const fleet *f, const record *file) {
    return is_outside_providers("record", "key", path, path, f, file);
}

bool is_apart_from_uploads(const char *path, const uploads *u, const record *file) {
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) != NULL ? resolved : path;
    const char *holder = NULL;
    for (size_t i = 0; i < u->count && holder == NULL; i++)
        if (is_inside(target, u->list[i].provider))
            holder = u->list[i].provider->name;
    share_search s = {.file = file, .wants_only_own_parts = true};
    if (holder == NULL && lies_under_share(target, &s))
        holder = s.directory;
    return holder == NULL ||
           complain("the record %s is inside the provider %s, which must not have the key. Keep "
                    "the record elsewhere, or choose another provider",
                    path, holder);
}

/* By content, so under any name, and even if damaged. If it cannot be read it could be either,
 * which matters only if it is to be replaced. */
static bool is_neither_record_nor_share(const char *title, const char *path, bool is_replaced) {
    uint8_t start[MAX_RECORD_SIZE + 1];
    size_t size = 0;
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const bool goes_on = (fd >= 0 && read_fully(fd, start, sizeof start, &size)) || !is_replaced ||
                         complain("cannot tell whether the output %s is a record or a share: %s",
                                  title, strerror(errno));
    if (fd >= 0)
        close(fd);
    record other;
    const record_verdict verdict = record_parse(&other, start, size);
    const bool is_share = looks_like_share(start, size);
    sodium_memzero(&other, sizeof other);
    sodium_memzero(start, sizeof start);
    if (goes_on && record_has_right_checksum(verdict))
        return complain("the output %s is the record of a stored file, and may be its only key",
                        title);
    if (goes_on && verdict != RECORD_FOREIGN)
        return complain("the output %s looks like a damaged record, which may be the only key to a "
                        "stored file. If it is not, remove it first",
                        title);
    return goes_on &&
           (!is_share ||
            complain("the output %s looks like one of the shares of a stored file", title));
}

/* A rename asks only the directory, and root may write anything, so the mode is looked at too. */
static bool is_writable(const char *title, const char *path, const struct stat *status) {
    return ((status->st_mode & 0222) != 0 && (access(path, W_OK) == 0 || errno == ETXTBSY)) ||
           complain("the output %s is read-only", title);
}

bool is_safe_for_output(const char *path, const fleet *f, const record *file) {
    const char *spelt = strcmp(path, "-") == 0 ? "/dev/stdout" : path;
    char resolved[PATH_MAX];
    const bool is_resolved = realpath(spelt, resolved) != NULL;
    const char *target = is_resolved ? resolved : spelt;
    if (looks_like_share_name(last_name(spelt)) || looks_like_share_name(last_name(target)))
        return complain("the output %s looks like one of the shares of a stored file, by its name",
                        path);

    struct stat status;
    if (stat(target, &status) == 0) {
        const bool is_replaced = descriptor_behind(spelt) < 0;
        if (S_ISDIR(status.st_mode))
            return complain("cannot write %s: %s", path, strerror(EISDIR));
        if (S_ISREG(status.st_mode) && (!is_neither_record_nor_share(path, target, is_replaced) ||
                                        (is_replaced && !is_writable(path, target, &status))))
            return false;
    }
    /* A link that lies inside a provider leads wherever that provider likes. */
    return is_outside_providers("output", "plain text", path, target, f, file) &&
           (!is_resolved || is_outside_providers("output", "plain text", path, spelt, f, file));
}
