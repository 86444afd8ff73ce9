#include "system/record_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "system/access.h"
#include "system/files.h"
#include "system/message.h"
#include "system/part.h"
#include "system/sync.h"

static const char *objection(record_verdict verdict) {
    switch (verdict) {
    case RECORD_FOREIGN: return "is not a gf2n-hail record";
    case RECORD_DAMAGED:
        return "looks like a damaged record: its checksum does not match. Use another copy of it; no "
               "share was looked at";
    case RECORD_UNDECODED:
        return "looks like a damaged record, or is in UTF-16 or UTF-32, which iconv cannot decode here. "
               "Save it as UTF-8, or use another copy";
    case RECORD_NEWER: return "is a record of a later version, which needs a newer gf2n-hail";
    default: return "is not a valid record: a field is missing or out of range";
    }
}

static bool read_record(record *r, const char *path) {
    uint8_t text[MAX_RECORD_SIZE + 1];
    size_t size = 0;
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const bool was_read = (fd >= 0 && read_fully(fd, text, sizeof text, &size)) ||
                          complain("cannot read the record %s: %s", path, describe_error(errno));
    if (fd >= 0)
        close(fd);
    const record_verdict verdict = record_parse(r, text, size);
    sodium_memzero(text, sizeof text);
    return was_read && (verdict == RECORD_OK ||
                        complain("%s %s", path, size > 0 ? objection(verdict) : "is empty"));
}

static bool refuse_to_write(const char *path) {
    if (errno == EEXIST)
        return complain("%s exists, and may be the only key to another file. Choose another name, "
                        "or use gf2n-hail delete first",
                        path);
    return complain("cannot write the record %s: %s", path, describe_error(errno));
}

bool record_path_is_free(const char *path) {
    if (names_a_file(path))
        errno = EEXIST;
    return errno == ENOENT || refuse_to_write(path);
}

static void part_stem(char stem[NAME_SIZE], const record *r) {
    char digits[2 * ID_SIZE + 1];
    sodium_bin2hex(digits, sizeof digits, r->id, ID_SIZE);
    snprintf(stem, NAME_SIZE, ".record.%s.", digits);
}

static bool write_part(part *p, int directory, const record *r) {
    char stem[NAME_SIZE];
    char text[RECORD_TEXT_SIZE];
    part_stem(stem, r);
    const size_t size = record_format(r, text);
    const bool written = part_create(p, directory, stem, 0600) && write_fully(p->fd, text, size);
    sodium_memzero(text, sizeof text);
    return written;
}

static bool save(const record *r, const char *path, bool (*commit)(part *p, const char *name)) {
    const char *name = NULL;
    const int directory = open_parent(path, &name);
    if (directory < 0)
        return refuse_to_write(path);
    part p = {0};
    const bool saved = (write_part(&p, directory, r) && commit(&p, name)) || refuse_to_write(path);
    part_discard(&p);
    close(directory);
    return saved;
}

/* The mark is a read lock, which others ask about and never take. Neither needs a descriptor that
 * can write, as an exclusive lock does on NFS. A file system without locks goes without. */
bool record_create(const record *r, const char *path, int *guard) {
    if (!save(r, path, part_commit_new))
        return false;
    *guard = open(path, O_RDONLY | O_CLOEXEC);
    fcntl(*guard, F_SETLK, &(struct flock){.l_type = F_RDLCK, .l_whence = SEEK_SET});
    return true;
}

static bool is_in_use(const char *path) {
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const bool in_use = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    return in_use;
}

bool record_load(record *r, const char *path) {
    return read_record(r, path) &&
           (r->complete || !is_in_use(path) ||
            complain("%s is pending, and belongs to a put that is still running", path));
}

bool record_replace(const record *r, const char *path) {
    return save(r, path, part_commit);
}

typedef struct sweep {
    int directory;
    char stem[NAME_SIZE];
} sweep;

static bool sweep_name(void *context, const char *name) {
    const sweep *s = context;
    return !is_part_of(name, s->stem) || remove_file(s->directory, name);
}

bool record_can_be_updated(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* On NFS an exclusive lock needs a descriptor that can write. One that is taken just as the file is
 * replaced locks nothing. */
bool record_lock(const char *path, int *guard) {
    *guard = open(path, O_RDWR | O_CLOEXEC);
    if (*guard < 0)
        *guard = open(path, O_RDONLY | O_CLOEXEC);
    if (*guard < 0)
        return complain("cannot read the record %s: %s", path, describe_error(errno));
    struct stat locked;
    struct stat named;
    return ((flock(*guard, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
            fstat(*guard, &locked) == 0 && stat(path, &named) == 0 &&
            is_same_file(&locked, &named)) ||
           complain("%s is being changed by another move or repair", path);
}

/* Those of a record in UTF-16 or UTF-32 are not kept, nor more than there is room for. */
static bool copy_comments(int from, int to) {
    char text[MAX_RECORD_SIZE + 1];
    size_t size = 0;
    size_t room = MAX_RECORD_SIZE - RECORD_TEXT_SIZE;
    bool copied = lseek(from, 0, SEEK_SET) == 0 && read_fully(from, text, MAX_RECORD_SIZE, &size);
    text[size] = '\0';
    const char *comment = strlen(text) == size ? text : "";
    while (copied && (comment = strchr(comment, '#')) != NULL) {
        const size_t length = strcspn(comment, "\r\n");
        if (length < room) {
            copied = write_fully(to, comment, length) && write_fully(to, "\n", 1);
            room -= length + 1;
        }
        comment += length;
    }
    sodium_memzero(text, sizeof text);
    return copied;
}

/* The new file is locked before it has the name, so the record is never without its lock. */
static bool commit_update(part *p, const char *target, int *guard) {
    const int lock = fcntl(p->fd, F_DUPFD_CLOEXEC, 0);
    if (lock < 0)
        return false;
    flock(lock, LOCK_EX | LOCK_NB);
    inherit_access(p->fd, target);
    const bool committed = part_commit(p, last_name(target));
    const int error = errno;
    close(committed ? *guard : lock);
    *guard = committed ? lock : *guard;
    errno = error;
    return committed;
}

bool record_update(const record *r, const char *path, int *guard) {
    char target[PATH_MAX];
    const char *name = NULL;
    sweep s = {.directory = realpath(path, target) != NULL ? open_parent(target, &name) : -1};
    if (s.directory < 0)
        return refuse_to_write(path);
    part_stem(s.stem, r);
    part p = {0};
    const bool saved =
        (visit_directory(s.directory, sweep_name, &s) && write_part(&p, s.directory, r) &&
         copy_comments(*guard, p.fd) && commit_update(&p, target, guard)) ||
        refuse_to_write(path);
    part_discard(&p);
    close(s.directory);
    return saved;
}

bool record_remove(const record *r, const char *path) {
    const char *name = NULL;
    sweep s = {.directory = open_parent(path, &name)};
    part_stem(s.stem, r);
    const bool removed = (s.directory >= 0 && visit_directory(s.directory, sweep_name, &s) &&
                          remove_file(s.directory, name) && sync_if_possible(s.directory)) ||
                         complain("cannot remove the record %s: %s", path, describe_error(errno));
    if (s.directory >= 0)
        close(s.directory);
    return removed;
}
