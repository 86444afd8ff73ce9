/* Local files. What fails here leaves the reason in errno, and prints nothing. */
#ifndef HAIL_FILES_H
#define HAIL_FILES_H

#include <sys/stat.h>

#include "protocol/base.h"

/* *count falls short of `size` only at the end of the input. */
bool read_fully(int fd, void *bytes, size_t size, size_t *count);
bool write_fully(int fd, const void *bytes, size_t size);

static inline bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* By its size and times. A writer can put the modification time back, but not the change time. */
bool is_unchanged(const struct stat *then, const struct stat *now);

/* By this machine's clock. A time in the future is from another, and tells nothing. */
bool has_changed_since(const struct stat *status, struct timespec then);

/* Anything at all, even a link that leads nowhere. */
static inline bool names_a_file(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

const char *last_name(const char *path);

/* Whether a file of that path would be in or below a directory that `matches`. That gets a
 * descriptor which is good for fstat, and for finding names in the directory. */
bool lies_under(const char *path, bool (*matches)(void *context, int directory), void *context);

int open_directory(const char *path);

/* Opens the directory that holds `path`, and points *name at the last part of the path. */
int open_parent(const char *path, const char **name);

/* Calls `visit` with each name in the directory, until it fails. */
bool visit_directory(int directory, bool (*visit)(void *context, const char *name), void *context);

/* A file that is already gone is no failure. */
bool remove_file(int directory, const char *name);

#endif
