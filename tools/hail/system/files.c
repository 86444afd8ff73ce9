#include "system/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Opens a directory that may be passed through but not listed, where the system can. */
#if defined(O_PATH)
#define TO_SEARCH O_PATH
#elif defined(O_SEARCH)
#define TO_SEARCH O_SEARCH
#else
#define TO_SEARCH O_RDONLY
#endif

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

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

static bool is_same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool is_unchanged(const struct stat *then, const struct stat *now) {
    return now->st_size == then->st_size && is_same_time(now->st_mtim, then->st_mtim) &&
           is_same_time(now->st_ctim, then->st_ctim);
}

static bool is_earlier(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

bool has_changed_since(const struct stat *status, struct timespec then) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return is_earlier(then, status->st_ctim) && !is_earlier(now, status->st_ctim);
}

int open_directory(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

int open_parent(const char *path, const char **name) {
    *name = last_name(path);
    if (*name == path)
        return open_directory(".");
    const size_t length = (size_t)(*name - path);
    char *parent = memcpy(allocate(length + 1), path, length);
    const int directory = open_directory(parent);
    const int error = errno;
    free(parent);
    errno = error;
    return directory;
}

bool lies_under(const char *path, bool (*matches)(void *context, int directory), void *context) {
    const char *name = NULL;
    struct stat below = {0};
    bool found = false;
    for (int directory = open_parent(path, &name); directory >= 0;) {
        struct stat here = {0};
        const bool is_new = fstat(directory, &here) == 0 && !is_same_file(&here, &below);
        found = is_new && matches(context, directory);
        const int above = is_new && !found ? openat(directory, "..", TO_SEARCH | O_CLOEXEC) : -1;
        close(directory);
        directory = above;
        below = here;
    }
    return found;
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
