#include "system/input.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "system/descriptor.h"
#include "system/files.h"
#include "system/message.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* For a command that has lost its reader, and may have a snapshot or a lock to release. */
enum { MILLISECONDS_TO_CLEAR_UP = 2000 };

static bool cannot_read(const input *in) {
    return complain("cannot read %s: %s", in->title, strerror(errno));
}

bool input_open(input *in, const char *path) {
    const bool is_standard = strcmp(path, "-") == 0;
    *in = (input){.title = is_standard ? "standard input" : path};
    in->fd = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (in->fd < 0 || fstat(in->fd, &in->status) != 0)
        return cannot_read(in);
    in->is_stream =
        is_standard || S_ISFIFO(in->status.st_mode) || descriptor_behind(path) == STDIN_FILENO;
    return !S_ISDIR(in->status.st_mode) ||
           complain("the input %s is a directory. The file to store comes before the providers; "
                    "to store a directory, write --command 'tar -c DIRECTORY' in place of its name",
                    path);
}

void input_from_command(input *in, const char *command) {
    *in = (input){.title = "the command's output", .command = command, .fd = -1};
}

uint64_t input_size(const input *in) {
    return S_ISREG(in->status.st_mode) ? (uint64_t)in->status.st_size : 0;
}

static bool start_command(input *in) {
    in->has_child = true;
    if (!child_start_source(&in->child, in->command))
        return complain("cannot start the command: %s", strerror(errno));
    in->fd = in->child.output;
    return true;
}

static bool command_has_succeeded(const input *in) {
    siginfo_t end = {0};
    if (!child_await(&in->child, &end))
        return complain("cannot tell how the command ended: %s", strerror(errno));
    if (end.si_code != CLD_EXITED)
        return complain("the command was killed by signal %d", end.si_status);
    return end.si_status == 0 || complain("the command exited with status %d", end.si_status);
}

static bool is_same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* A writer can put the modification time back, but not the change time. */
static bool file_is_unchanged(const input *in) {
    const struct stat *then = &in->status;
    struct stat now;
    if (fstat(in->fd, &now) != 0)
        return cannot_read(in);
    return (now.st_size == then->st_size && is_same_time(now.st_mtim, then->st_mtim) &&
            is_same_time(now.st_ctim, then->st_ctim)) ||
           complain("%s changed while it was being read", in->title);
}

static bool was_whole(const input *in) {
    if (in->command != NULL)
        return command_has_succeeded(in);
    if (in->is_stream && in->length == 0)
        return complain("%s is empty, as it would be if the program that writes it had failed. To "
                        "store an empty file, give its name",
                        in->title);
    return !S_ISREG(in->status.st_mode) || file_is_unchanged(in);
}

bool input_read(input *in, uint8_t *bytes, size_t size, size_t *count) {
    if (in->command != NULL && !in->has_child && !start_command(in))
        return false;
    if (!read_fully(in->fd, bytes, size, count))
        return cannot_read(in);
    in->length += *count;
    return *count == size || was_whole(in);
}

void input_close(input *in) {
    if (in->fd > STDIN_FILENO)
        close(in->fd);
    in->child.output = -1; /* that was it */
    if (in->has_child)
        child_reap(&in->child, MILLISECONDS_TO_CLEAR_UP);
}
