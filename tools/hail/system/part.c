#include "system/part.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "system/files.h"
#include "system/sync.h"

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
    if (!sync_file(p->fd))
        return false;
    const int fd = p->fd;
    p->fd = -1;
    return close(fd) == 0;
}

static bool take_name(part *p, const char *name) {
    if (renameat(p->directory, p->name, p->directory, name) != 0)
        return false;
    p->exists = false;
    return sync_if_possible(p->directory);
}

bool part_commit(part *p, const char *name) {
    return finish_writing(p) && take_name(p, name);
}

/* NFS can make the link and still report a failure, if its first reply was lost. */
static bool link_to_name(const part *p, const char *name) {
    struct stat ours;
    struct stat named;
    return linkat(p->directory, p->name, p->directory, name, 0) == 0 ||
           (fstatat(p->directory, p->name, &ours, AT_SYMLINK_NOFOLLOW) == 0 &&
            fstatat(p->directory, name, &named, AT_SYMLINK_NOFOLLOW) == 0 && ours.st_nlink > 1 &&
            is_same_file(&ours, &named));
}

bool part_commit_new(part *p, const char *name) {
    if (!finish_writing(p))
        return false;
    if (link_to_name(p, name)) {
        part_discard(p);
        return sync_if_possible(p->directory);
    }

    /* File systems without hard links refuse them with all kinds of error. There an empty file
     * claims the name, and if the trouble is something else, that fails too. */
    const int claim = openat(p->directory, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (claim < 0)
        return false;
    close(claim);
    if (take_name(p, name))
        return true;
    const int error = errno;
    if (p->exists)
        unlinkat(p->directory, name, 0);
    errno = error;
    return false;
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
