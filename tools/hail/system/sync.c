#include "system/sync.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { ERROR_CANNOT_SYNC = -1 }; /* the system's own numbers are positive */

static bool unsynced_files_allowed;

void allow_unsynced_files(void) {
    unsynced_files_allowed = true;
}

static bool is_unsupported(int error) {
    static const int errors[] = {EINVAL, ENOSYS, ENOTSUP, EOPNOTSUPP, ENOTTY};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (error == errors[i])
            return true;
    return false;
}

static bool flush_to_disk(int fd) {
#ifdef F_FULLFSYNC
    /* macOS's fsync stops at the drive's cache, but is all that SMB and WebDAV have. */
    if (fcntl(fd, F_FULLFSYNC) == 0)
        return true;
    if (!is_unsupported(errno))
        return false;
#endif
    return fsync(fd) == 0;
}

bool sync_file(int fd) {
    if (flush_to_disk(fd))
        return true;
    if (!is_unsupported(errno))
        return false;
    errno = ERROR_CANNOT_SYNC;
    return unsynced_files_allowed;
}

bool sync_if_possible(int fd) {
    return flush_to_disk(fd) || is_unsupported(errno);
}

const char *describe_error(int error) {
    return error != ERROR_CANNOT_SYNC
               ? strerror(error)
               : "the file system has no fsync, so a power cut could lose the file. To accept "
                 "that, give --no-sync (for an exec: provider, to its serve)";
}
