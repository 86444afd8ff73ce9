/* Preloaded into the real gf2n-hail, to make things go wrong at a chosen moment. It watches the
 * calls that change anything under FAULT_PATH, which one process makes, so their order is fixed.
 * From the FAULT_STEP-th on it does what FAULT says, and adds a line to the file FAULT_LOG:
 *
 *   kill-all, kill-owner   kill -9 of the program with its children, or without
 *   terminate              SIGTERM to the program
 *   full                   the disk is full
 *   no-links               a hard link fails with FAULT_ERROR
 *   lost-reply             a hard link is made, and then fails with FAULT_ERROR
 *   no-sync                fsync fails with FAULT_ERROR
 *   no-access              a file's group and ACL cannot be set
 *   nfs-locks              an exclusive lock needs a descriptor that can write
 *   no-locks               there are no locks
 *   wait                   the call waits until the file `go` exists
 *   dumps                  the line tells whether the process could dump core
 *   forget                 a rename succeeds, but only removes the file
 *   foreign-part           a new part of column 0 comes with one of column 1
 *   trace                  nothing
 *   hang                   reads never return
 *   bad-read               read fails beyond the first 4096 bytes of a file
 *   dead-disk              pread always fails, once rows beyond the first 4096 bytes are asked for
 *   bad-sector             reads of the second 4096 bytes of a file fail */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { SECTOR = 4096 };

static pid_t owner;
static _Atomic long steps;

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value != NULL ? value : "";
}

static bool fault_is(const char *name) {
    return strcmp(setting("FAULT"), name) == 0;
}

/* A process group of its own, so that kill-all spares the test. */
__attribute__((constructor)) static void start(void) {
    owner = getpid();
    if (fault_is("kill-all") && setpgid(0, 0) != 0)
        abort();
}

static bool is_watched(int fd, char path[PATH_MAX]) {
    char name[32];
    snprintf(name, sizeof name, "/proc/self/fd/%d", fd);
    const ssize_t length = readlink(name, path, PATH_MAX - 1);
    path[length > 0 ? length : 0] = '\0';
    const char *watched = setting("FAULT_PATH");
    return *watched != '\0' && strncmp(path, watched, strlen(watched)) == 0;
}

static void log_call(const char *call, const char *path) {
    char line[PATH_MAX + 32];
    const int length = snprintf(line, sizeof line, "%s %s\n", call, path);
    const long log =
        syscall(SYS_openat, AT_FDCWD, setting("FAULT_LOG"), O_WRONLY | O_CREAT | O_APPEND, 0600);
    syscall(SYS_write, log, line, (size_t)length);
    close((int)log);
}

static int chosen_error(void) {
    static const struct {
        const char *name;
        int number;
    } errors[] = {{"EEXIST", EEXIST},
                  {"EINVAL", EINVAL},
                  {"EIO", EIO},
                  {"ENOSYS", ENOSYS},
                  {"ENOTSUP", ENOTSUP}};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (strcmp(setting("FAULT_ERROR"), errors[i].name) == 0)
            return errors[i].number;
    return EPERM;
}

static const char *describe_dumps(void) {
    struct rlimit limit;
    const bool are_off = prctl(PR_GET_DUMPABLE, 0L, 0L, 0L, 0L) == 0 &&
                         getrlimit(RLIMIT_CORE, &limit) == 0 && limit.rlim_max == 0;
    return are_off ? "off" : "on";
}

/* False if the call is to fail. */
static bool step(const char *call, int fd) {
    char path[PATH_MAX];
    if (!is_watched(fd, path) || ++steps < strtol(setting("FAULT_STEP"), NULL, 10))
        return true;
    log_call(fault_is("dumps") ? describe_dumps() : call, path);
    while (fault_is("wait") && access("go", F_OK) != 0)
        usleep(10000);
    if (fault_is("kill-all") || fault_is("kill-owner"))
        kill(fault_is("kill-all") ? -owner : owner, SIGKILL);
    if (fault_is("terminate"))
        raise(SIGTERM);
    errno = fault_is("full") ? ENOSPC : chosen_error();
    if (strcmp(call, "link") == 0 && (fault_is("no-links") || fault_is("lost-reply")))
        return false;
    if (strcmp(call, "sync") == 0 && fault_is("no-sync"))
        return false;
    return !fault_is("full") || strcmp(call, "unlink") == 0;
}

static bool can_lock(int fd, bool exclusively) {
    const bool is_read_only = (syscall(SYS_fcntl, fd, F_GETFL) & O_ACCMODE) == O_RDONLY;
    errno = fault_is("no-locks") ? ENOLCK : EBADF;
    return !fault_is("no-locks") && !(fault_is("nfs-locks") && exclusively && is_read_only);
}

static bool can_set_access(void) {
    errno = EPERM;
    return !fault_is("no-access");
}

static bool is_readable(int fd, size_t size, off_t offset) {
    char path[PATH_MAX];
    if (!is_watched(fd, path))
        return true;
    while (fault_is("hang"))
        pause();
    static bool has_died;
    has_died |= fault_is("dead-disk") && size > 2 && offset + (off_t)size > SECTOR;
    errno = EIO;
    return !has_died &&
           !(fault_is("bad-sector") && offset < 2 * SECTOR && offset + (off_t)size > SECTOR);
}

static void add_foreign_part(int directory, const char *name) {
    char path[PATH_MAX];
    char other[NAME_MAX + 1];
    snprintf(other, sizeof other, "%s", name);
    char *column = strstr(other, ".00.");
    if (column == NULL || !is_watched(directory, path))
        return;
    column[2] = '1';
    close((int)syscall(SYS_openat, directory, other, O_WRONLY | O_CREAT, 0600));
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */

int openat(int directory, const char *name, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    if ((flags & O_CREAT) && !step("create", directory))
        return -1;
    if ((flags & O_CREAT) && fault_is("foreign-part"))
        add_foreign_part(directory, name);
    return (int)syscall(SYS_openat, directory, name, flags, mode);
}

ssize_t write(int fd, const void *bytes, size_t size) {
    return step("write", fd) ? syscall(SYS_write, fd, bytes, size) : -1;
}

/* Killing a process loses nothing that it wrote, so the disk need not be waited for. */
int fsync(int fd) {
    return step("sync", fd) ? 0 : -1;
}

int renameat(int from, const char *old_name, int to, const char *new_name) {
    char path[PATH_MAX];
    if (fault_is("forget") && is_watched(to, path))
        return unlinkat(from, old_name, 0);
    return step("rename", to) ? renameat2(from, old_name, to, new_name, 0) : -1;
}

int linkat(int from, const char *old_name, int to, const char *new_name, int flags) {
    if (fault_is("lost-reply") && syscall(SYS_linkat, from, old_name, to, new_name, flags) != 0)
        return -1;
    return step("link", to) ? (int)syscall(SYS_linkat, from, old_name, to, new_name, flags) : -1;
}

int unlinkat(int directory, const char *name, int flags) {
    return step("unlink", directory) ? (int)syscall(SYS_unlinkat, directory, name, flags) : -1;
}

int flock(int fd, int operation) {
    return can_lock(fd, operation & LOCK_EX) ? (int)syscall(SYS_flock, fd, operation) : -1;
}

/* The kernel itself refuses a write lock on a descriptor that cannot write. */
int fcntl(int fd, int command, ...) {
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if ((command == F_SETLK || command == F_GETLK) && !can_lock(fd, false))
        return -1;
#ifdef SYS_fcntl64
    return (int)syscall(SYS_fcntl64, fd, command, argument);
#else
    return (int)syscall(SYS_fcntl, fd, command, argument);
#endif
}

int fchown(int fd, uid_t user, gid_t group) {
    return can_set_access() ? fchownat(fd, "", user, group, AT_EMPTY_PATH) : -1;
}

int fsetxattr(int fd, const char *name, const void *value, size_t size, int flags) {
    return can_set_access() ? (int)syscall(SYS_fsetxattr, fd, name, value, size, flags) : -1;
}

ssize_t pread(int fd, void *bytes, size_t size, off_t offset) {
    if (!is_readable(fd, size, offset) || lseek(fd, offset, SEEK_SET) < 0)
        return -1;
    return read(fd, bytes, size);
}

ssize_t read(int fd, void *bytes, size_t size) {
    char path[PATH_MAX];
    if (!fault_is("bad-read") || !is_watched(fd, path) || lseek(fd, 0, SEEK_CUR) < SECTOR)
        return syscall(SYS_read, fd, bytes, size);
    errno = EIO;
    return -1;
}

/* In part, so that the program must take up the rest by reading. */
ssize_t sendfile(int to, int from, off_t *offset, size_t size) {
    char bytes[SECTOR / 4];
    const ssize_t count = pread(from, bytes, size < sizeof bytes ? size : sizeof bytes, *offset);
    errno = EINVAL;
    return count < 0 || *offset > 4 * SECTOR ? -1 : write(to, bytes, (size_t)count);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
