#include "system/part.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "system/files.h"

enum { RANDOM_SIZE = 8, RANDOM_DIGITS = 2 * RANDOM_SIZE };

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
