#include "system/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { RANDOM_SIZE = 8, RANDOM_DIGITS = 2 * RANDOM_SIZE };

/* A standard stream may have been left non-blocking by another program. */
static bool should_retry(int fd, short events) {
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){.fd = fd, .events = events}, 1, -1);
    return true;
}

bool read_fully(int fd, void *bytes, size_t size, size_t *count) {
    for (*count = 0; *count < size;) {
        const ssize_t moved = read(fd, (uint8_t *)bytes + *count, size - *count);
        if (moved == 0)
            break;
        if (moved > 0)
            *count += (size_t)moved;
        else if (!should_retry(fd, POLLIN))
            return false;
    }
    return true;
}

bool write_fully(int fd, const void *bytes, size_t size) {
    for (size_t count = 0; count < size;) {
        const ssize_t moved = write(fd, (const uint8_t *)bytes + count, size - count);
        if (moved >= 0)
            count += (size_t)moved;
        else if (!should_retry(fd, POLLOUT))
            return false;
    }
    return true;
}

int open_directory(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

int open_parent(const char *path, const char **name) {
    const char *slash = strrchr(path, '/');
    *name = slash != NULL ? slash + 1 : path;
    if (slash == NULL)
        return open_directory(".");
    const size_t length = (size_t)(*name - path);
    char *parent = memcpy(allocate(length + 1), path, length);
    const int directory = open_directory(parent);
    const int error = errno;
    free(parent);
    errno = error;
    return directory;
}

bool lies_under(const char *path, uint64_t device, uint64_t inode) {
    const char *name = NULL;
    struct stat below = {0};
    bool found = false;
    for (int directory = open_parent(path, &name); directory >= 0;) {
        struct stat here = {0};
        const bool is_new = fstat(directory, &here) == 0 && !is_same_file(&here, &below);
        found = is_new && (uint64_t)here.st_dev == device && (uint64_t)here.st_ino == inode;
        const int above = is_new && !found ? openat(directory, "..", O_RDONLY | O_CLOEXEC) : -1;
        close(directory);
        directory = above;
        below = here;
    }
    return found;
}

bool sync_directory(int directory) {
    /* Some network and FUSE file systems have no such operation. */
    return fsync(directory) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool part_create(part *p, int directory, const char *stem, mode_t mode) {
    uint8_t random[RANDOM_SIZE];
    char digits[RANDOM_DIGITS + 1];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(digits, sizeof digits, random, sizeof random);
    snprintf(p->name, sizeof p->name, "%s%s.part", stem, digits);
    p->directory = directory;
    p->fd = openat(directory, p->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    p->exists = p->fd >= 0;
    return p->exists;
}

/* A network file system may report a failed write as late as the close. */
static bool finish_writing(part *p) {
    if (fsync(p->fd) != 0)
        return false;
    const int fd = p->fd;
    p->fd = -1;
    return close(fd) == 0;
}

static bool take_name(part *p, const char *name) {
    if (renameat(p->directory, p->name, p->directory, name) != 0)
        return false;
    p->exists = false;
    return sync_directory(p->directory);
}

bool part_commit(part *p, const char *name) {
    return finish_writing(p) && take_name(p, name);
}

bool part_commit_new(part *p, const char *name) {
    if (!finish_writing(p))
        return false;
    if (linkat(p->directory, p->name, p->directory, name, 0) == 0) {
        part_discard(p);
        return sync_directory(p->directory);
    }
    if (errno != EPERM && errno != ENOTSUP && errno != ENOSYS)
        return false;

    /* Without hard links, as on FAT, an empty file claims the name. */
    const int claim = openat(p->directory, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (claim < 0)
        return false;
    close(claim);
    return take_name(p, name);
}

void part_discard(part *p) {
    const int error = errno;
    if (p->exists && p->fd >= 0)
        close(p->fd);
    if (p->exists)
        unlinkat(p->directory, p->name, 0);
    p->exists = false;
    errno = error;
}

bool is_part_of(const char *name, const char *stem) {
    if (strncmp(name, stem, strlen(stem)) != 0)
        return false;
    const char *rest = name + strlen(stem);
    return strspn(rest, "0123456789abcdef") == RANDOM_DIGITS &&
           strcmp(rest + RANDOM_DIGITS, ".part") == 0;
}

bool visit_directory(int directory, bool (*visit)(void *context, const char *name), void *context) {
    const int fd = openat(directory, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *entries = fd >= 0 ? fdopendir(fd) : NULL;
    if (entries == NULL)
        return false;
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(entries);
    } while (entry != NULL && visit(context, entry->d_name));
    const int error = errno;
    const bool finished = entry == NULL && error == 0;
    closedir(entries);
    errno = error;
    return finished;
}

bool remove_file(int directory, const char *name) {
    return unlinkat(directory, name, 0) == 0 || errno == ENOENT;
}
