/* libarchive writes the archive, in GNU's format, which takes names as bytes whatever the locale.
 * The walk is our own: libarchive's may change the working directory under the other threads, and
 * does not tell when a file has changed while it was read. */
#include "system/tar.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "system/files.h"
#include "system/message.h"
#include "system/worker.h"

enum { MAX_DEPTH = 256, BUFFER_SIZE = 1 << 16 };

struct tar {
    tar_source source;
    int pipe;
    worker worker;
    job job;
    bool succeeded;
    struct archive *writer, *owners;
    struct archive_entry *entry;
    struct archive_entry_linkresolver *links;
    char own_stem[NAME_SIZE];
    struct timespec began;
    unsigned depth;
    char path[(MAX_DEPTH + 2) * (NAME_MAX + 1)]; /* of the entry in hand, in the archive */
    char buffer[BUFFER_SIZE];
};

typedef struct visit {
    tar *tar;
    int directory;
    bool failed;
} visit;

static const char *below_root(const tar *t) {
    return t->path + strlen(t->source.root);
}

static bool cannot_read(const tar *t) {
    return complain("cannot read %s%s: %s", t->source.title, below_root(t), strerror(errno));
}

static bool refuse(const tar *t, const char *reason) {
    return complain("%s%s %s", t->source.title, below_root(t), reason);
}

/* A reader that has gone has said why. */
static bool cannot_write(const tar *t) {
    const char *reason = archive_error_string(t->writer);
    return archive_errno(t->writer) != EPIPE &&
           complain("cannot archive %s%s: %s", t->source.title, below_root(t),
                    reason != NULL ? reason : "libarchive gives no reason");
}

/* A further name of a file becomes a link, and its entry then has the size 0. */
static bool write_header(tar *t, const struct stat *status, const char *target) {
    struct archive_entry *entry = archive_entry_clear(t->entry);
    struct archive_entry *deferred = NULL; /* only cpio defers any */
    archive_entry_copy_stat(entry, status);
    archive_entry_copy_pathname(entry, t->path);
    archive_entry_copy_symlink(entry, target);
    archive_entry_copy_uname(entry, archive_read_disk_uname(t->owners, status->st_uid));
    archive_entry_copy_gname(entry, archive_read_disk_gname(t->owners, status->st_gid));
    archive_entry_linkify(t->links, &entry, &deferred);
    return archive_write_header(t->writer, t->entry) == ARCHIVE_OK || cannot_write(t);
}

static bool write_content(tar *t, int fd, uint64_t size) {
    for (size_t count = sizeof t->buffer; count == sizeof t->buffer; size -= count) {
        if (!read_fully(fd, t->buffer, sizeof t->buffer, &count))
            return cannot_read(t);
        if (count != LESSER(size, sizeof t->buffer))
            return refuse(t, "changed while it was being read, or is not the size that it claims");
        if (count > 0 && archive_write_data(t->writer, t->buffer, count) != (la_ssize_t)count)
            return cannot_write(t);
    }
    return true;
}

static bool add_name(void *context, const char *name);

/* NOLINTBEGIN(misc-no-recursion): to MAX_DEPTH */

static bool write_members(tar *t, int directory) {
    if (t->depth == MAX_DEPTH)
        return complain("%s%s is more than %d directories deep", t->source.title, below_root(t),
                        MAX_DEPTH);
    visit v = {t, directory, false};
    t->depth++;
    const bool written = visit_directory(directory, add_name, &v) || (!v.failed && cannot_read(t));
    t->depth--;
    return written;
}

/* A directory must stay the same from the start of the walk, or a file could be missed by moving
 * out of it, to where the walk has been. */
static bool add_opened(tar *t, int fd, mode_t type) {
    struct stat before;
    struct stat after;
    if (fstat(fd, &before) != 0)
        return cannot_read(t);
    if ((before.st_mode & S_IFMT) != type)
        return refuse(t, "changed while it was being read");
    if (type == S_IFDIR && has_changed_since(&before, t->began))
        return refuse(t, "changed while the archive was being made");
    if (!write_header(t, &before, NULL))
        return false;
    if (archive_entry_hardlink(t->entry) != NULL)
        return true;
    if (!(type == S_IFDIR ? write_members(t, fd) : write_content(t, fd, (uint64_t)before.st_size)))
        return false;
    if (fstat(fd, &after) != 0)
        return cannot_read(t);
    return is_unchanged(&before, &after) || refuse(t, "changed while it was being read");
}

static bool add_link(tar *t, int directory, const char *name, const struct stat *status) {
    const ssize_t length = readlinkat(directory, name, t->buffer, sizeof t->buffer - 1);
    if (length < 0)
        return cannot_read(t);
    t->buffer[length] = '\0';
    return write_header(t, status, t->buffer);
}

static bool add_member(tar *t, int directory, const char *name) {
    struct stat status;
    if (fstatat(directory, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return cannot_read(t);
    if (strncmp(name, t->own_stem, 2 * ID_SIZE) == 0)
        return refuse(t, "is a share of this very file: a provider cannot be inside the input");
    if (S_ISSOCK(status.st_mode) || is_same_file(&status, &t->source.record)) {
        note("%s%s is %s, and is left out", t->source.title, below_root(t),
             S_ISSOCK(status.st_mode) ? "a socket" : "the record");
        return true;
    }
    if (S_ISLNK(status.st_mode))
        return add_link(t, directory, name, &status);
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return write_header(t, &status, NULL);
    const int fd = openat(directory, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return cannot_read(t);
    const bool added = add_opened(t, fd, status.st_mode & S_IFMT);
    close(fd);
    return added;
}

static bool add_name(void *context, const char *name) {
    visit *v = context;
    tar *t = v->tar;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return true;
    const size_t length = strlen(t->path);
    const size_t room = sizeof t->path - length;
    v->failed = (size_t)snprintf(t->path + length, room, "/%s", name) < room
                    ? !add_member(t, v->directory, name)
                    : !refuse(t, "has too long a path");
    t->path[length] = '\0';
    return !v->failed;
}

/* NOLINTEND(misc-no-recursion) */

static bool write_archive(tar *t) {
    if (archive_write_set_format_gnutar(t->writer) != ARCHIVE_OK ||
        archive_write_set_bytes_in_last_block(t->writer, 1) != ARCHIVE_OK ||
        archive_write_open_fd(t->writer, t->pipe) != ARCHIVE_OK)
        return cannot_write(t);
    archive_entry_linkresolver_set_strategy(t->links, archive_format(t->writer));
    return add_opened(t, t->source.directory, S_IFDIR) &&
           (archive_write_close(t->writer) == ARCHIVE_OK || cannot_write(t));
}

static void run(void *context) {
    tar *t = context;
    t->succeeded = write_archive(t);
    if (!t->succeeded) {
        archive_write_fail(t->writer); /* or closing would pad the last file to its size */
        archive_write_close(t->writer);
    }
    archive_write_free(t->writer);
    close(t->pipe);
}

bool tar_is_available(const char *title) {
    (void)title;
    return true;
}

tar *tar_start(const tar_source *source, int *fd) {
    int ends[2];
    if (pipe(ends) != 0) {
        complain("cannot archive %s: %s", source->title, strerror(errno));
        return NULL;
    }
    tar *t = allocate(sizeof *t);
    t->source = *source;
    *fd = ends[0];
    t->pipe = ends[1];
    clock_gettime(CLOCK_REALTIME, &t->began);
    share_stem(t->own_stem, source->id, 0);
    snprintf(t->path, sizeof t->path, "%s", source->root);
    t->writer = archive_write_new();
    t->owners = archive_read_disk_new();
    t->entry = archive_entry_new();
    t->links = archive_entry_linkresolver_new();
    const bool made = t->writer != NULL && t->owners != NULL && t->entry != NULL &&
                      t->links != NULL &&
                      archive_read_disk_set_standard_lookup(t->owners) == ARCHIVE_OK;
    require(made ? GF2N_OK : GF2N_ERR_MEMORY);
    worker_start(&t->worker);
    worker_submit(&t->worker, &t->job, run, t);
    return t;
}

bool tar_finish(tar *t) {
    worker_stop(&t->worker);
    const bool succeeded = t->succeeded;
    archive_read_free(t->owners);
    archive_entry_free(t->entry);
    archive_entry_linkresolver_free(t->links);
    wipe_and_free(t, sizeof *t);
    return succeeded;
}
