#include "system/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/text.h"
#include "system/files.h"

enum { MAX_LINKS = 40 };

static bool is_in_descriptor_directory(const char *path, const char *name) {
    char parent[PATH_MAX + 1];
    char real[PATH_MAX];
    snprintf(parent, sizeof parent, "%.*s.", (int)(name - path), path);
    return realpath(parent, real) != NULL &&
           (strcmp(real, "/dev/fd") == 0 || fnmatch("/proc/[0-9]*/fd", real, 0) == 0);
}

/* Links are followed one at a time, since the last leads past the descriptor to its file. */
int descriptor_behind(const char *path) {
    char here[PATH_MAX];
    if (snprintf(here, sizeof here, "%s", path) >= PATH_MAX)
        return -1;
    for (int links = 0; links <= MAX_LINKS; links++) {
        const char *name = last_name(here);
        uint64_t number = 0;
        if (parse_decimal(name, INT_MAX, &number) && is_in_descriptor_directory(here, name))
            return (int)number;
        char target[PATH_MAX];
        const ssize_t length = readlink(here, target, sizeof target);
        const size_t kept = length > 0 && target[0] != '/' ? (size_t)(name - here) : 0;
        if (length <= 0 || kept + (size_t)length >= sizeof here)
            break;
        memcpy(here + kept, target, (size_t)length);
        here[kept + (size_t)length] = '\0';
    }
    return -1;
}

static bool belongs_to_another_process(const char *path, int number) {
    struct stat named;
    struct stat ours;
    return stat(path, &named) == 0 && (fstat(number, &ours) != 0 || !is_same_file(&named, &ours));
}

int open_descriptor(const char *path, int number) {
    if (belongs_to_another_process(path, number))
        return open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    /* Ours all close on exec, as none that was inherited can. One of them leads to a provider. */
    if (fcntl(number, F_GETFD) == 0 && (fcntl(number, F_GETFL) & O_ACCMODE) != O_RDONLY)
        return fcntl(number, F_DUPFD_CLOEXEC, 0);
    errno = EBADF;
    return -1;
}
