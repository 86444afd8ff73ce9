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

static bool is_directory_of(void *context, int directory) {
    const listing *l = context;
    struct stat status;
    return fstat(directory, &status) == 0 && (uint64_t)status.st_dev == l->device &&
           (uint64_t)status.st_ino == l->inode;
}

/* What a command says of its directory may be a lie, or true of another machine. */
static const provider *provider_around(const char *path, const fleet *f) {
    for (size_t i = 0; i < f->count; i++) {
        provider *p = f->providers[i];
        if (provider_command(p->name) == NULL && lies_under(path, is_directory_of, &p->listing))
            return p;
    }
    return NULL;
}

bool is_safe_for_record(const char *path, const fleet *f) {
    const provider *p = provider_around(path, f);
    return p == NULL ||
           complain("the record %s would be inside the provider %s, which must not have the key",
                    path, p->name);
}

typedef struct share_search {
    const record *file;
    char found[NAME_SIZE];
} share_search;

static bool holds_share_of_file(void *context, int directory) {
    share_search *s = context;
    for (unsigned j = 0; j < s->file->shape.columns; j++) {
        struct stat status;
        share_name(s->found, s->file->id, j);
        if (fstatat(directory, s->found, &status, AT_SYMLINK_NOFOLLOW) == 0)
            return true;
    }
    return false;
}

static bool stop_at_share(void *context, const char *name) {
    share_search *s = context;
    if (!looks_like_share_name(name))
        return true;
    snprintf(s->found, sizeof s->found, "%s", name);
    return false;
}

static bool lies_beside_any_share(const char *path, share_search *s) {
    const char *name = NULL;
    const int directory = open_parent(path, &name);
    s->found[0] = '\0';
    if (directory >= 0) {
        visit_directory(directory, stop_at_share, s);
        close(directory);
    }
    return s->found[0] != '\0';
}

/* A provider that was left out, or is behind a command, is known by its shares. */
static bool is_outside_providers(const char *title, const char *path, const fleet *f,
                                 const record *file) {
    const provider *p = provider_around(path, f);
    if (p != NULL)
        return complain("the output %s would be inside the provider %s, which must not have the "
                        "plain text",
                        title, p->name);
    share_search s = {.file = file};
    return (!lies_under(path, holds_share_of_file, &s) && !lies_beside_any_share(path, &s)) ||
           complain("the output %s would be inside a provider, which must not have the plain "
                    "text: its directory, or one above, holds the share %s",
                    title, s.found);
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
    const bool is_record = record_parse(&other, start, size) != RECORD_FOREIGN;
    const bool is_share = looks_like_share(start, size);
    sodium_memzero(&other, sizeof other);
    sodium_memzero(start, sizeof start);
    if (goes_on && is_record)
        return complain("the output %s is the record of a stored file, and may be its only key",
                        title);
    return goes_on &&
           (!is_share || complain("the output %s is one of the shares of a stored file", title));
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
        return complain("the output %s is one of the shares of a stored file, by its name", path);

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
    return is_outside_providers(path, target, f, file) &&
           (!is_resolved || is_outside_providers(path, spelt, f, file));
}
