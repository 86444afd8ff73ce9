#include "system/input.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "system/descriptor.h"
#include "system/files.h"
#include "system/message.h"

/* For a command that has lost its reader, and may have a snapshot or a lock to release. */
enum { MILLISECONDS_TO_CLEAR_UP = 2000 };

static bool cannot_read(const input *in) {
    return complain("cannot read %s: %s", in->title, strerror(errno));
}

typedef struct glance {
    bool has_content, has_share;
} glance;

static bool glance_at(void *context, const char *name) {
    glance *g = context;
    g->has_content |=
        strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, "lost+found") != 0;
    g->has_share |= looks_like_share_name(name);
    return true;
}

/* An INPUT that was left out must not make an input of the first provider. */
static bool is_worth_storing(const input *in) {
    glance g = {0};
    if (!visit_directory(in->directory, glance_at, &g))
        return cannot_read(in);
    return (g.has_content && !g.has_share) ||
           complain("the input %s is a directory that %s. What is to be stored comes before the "
                    "providers; to store this all the same, write --command 'tar -c DIRECTORY' in "
                    "place of its name",
                    in->title,
                    g.has_share ? "holds shares, as a provider does"
                                : "is empty, as a provider or an unmounted disk may be");
}

/* The archive has one directory at its top, however the path was spelt. */
static void name_the_archive(input *in, const char *path) {
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s", path);
    for (size_t length = strlen(whole); length > 1 && whole[length - 1] == '/';)
        whole[--length] = '\0';
    const char *name = last_name(whole);
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        name = realpath(path, whole) != NULL ? last_name(whole) : "";
    snprintf(in->root, sizeof in->root, "%.*s", MAX_NAME_LENGTH, *name != '\0' ? name : "root");
    snprintf(in->name, sizeof in->name, "%.*s.tar", MAX_NAME_LENGTH - 4, in->root);
}

bool input_open(input *in, const char *path) {
    const bool is_standard = strcmp(path, "-") == 0;
    *in = (input){.title = is_standard ? "standard input" : path};
    in->fd = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (in->fd < 0 || fstat(in->fd, &in->status) != 0)
        return cannot_read(in);
    in->is_stream =
        is_standard || S_ISFIFO(in->status.st_mode) || descriptor_behind(path) == STDIN_FILENO;
    if (!in->is_stream)
        snprintf(in->name, sizeof in->name, "%s", last_name(path));
    if (!input_is_directory(in))
        return true;
    in->directory = in->fd;
    in->fd = -1;
    name_the_archive(in, path);
    return is_worth_storing(in) && tar_is_available(path);
}

static bool is_the_input(void *context, int directory) {
    struct stat status;
    return fstat(directory, &status) == 0 && is_same_file(&status, context);
}

bool input_contains(input *in, const char *directory) {
    char inside[PATH_MAX];
    snprintf(inside, sizeof inside, "%s/.", directory);
    return input_is_directory(in) && lies_under(inside, is_the_input, &in->status);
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

static bool file_is_unchanged(const input *in) {
    struct stat now;
    if (fstat(in->fd, &now) != 0)
        return cannot_read(in);
    return is_unchanged(&in->status, &now) ||
           complain("%s changed while it was being read", in->title);
}

static bool finish_archive(input *in) {
    tar *t = in->tar;
    in->tar = NULL;
    return t == NULL || tar_finish(t);
}

static bool was_whole(input *in) {
    if (in->command != NULL)
        return command_has_succeeded(in);
    if (in->is_stream && in->length == 0)
        return complain("%s is empty, as it would be if the program that writes it had failed. To "
                        "store an empty file, give its name",
                        in->title);
    return S_ISREG(in->status.st_mode) ? file_is_unchanged(in) : finish_archive(in);
}

static bool read_source(input *in, uint8_t *bytes, size_t size, size_t *count) {
    *count = 0;
    if (in->has_ended)
        return true;
    if (!read_fully(in->fd, bytes, size, count))
        return cannot_read(in);
    in->length += *count;
    in->has_ended = *count < size;
    return !in->has_ended || was_whole(in);
}

static bool start_archive(input *in, const char *record_path, const uint8_t id[ID_SIZE]) {
    tar_source source = {.directory = in->directory, .title = in->title, .root = in->root};
    memcpy(source.id, id, ID_SIZE);
    stat(record_path, &source.record);
    in->tar = tar_start(&source, &in->fd);
    return in->tar != NULL;
}

bool input_start(input *in, const char *record_path, const uint8_t id[ID_SIZE], size_t ahead) {
    if ((in->command != NULL && !start_command(in)) ||
        (input_is_directory(in) && !start_archive(in, record_path, id)))
        return false;
    in->ahead = allocate(ahead);
    return read_source(in, in->ahead, ahead, &in->ahead_size);
}

bool input_read(input *in, uint8_t *bytes, size_t size, size_t *count) {
    const size_t kept = LESSER(size, in->ahead_size - in->ahead_taken);
    memcpy(bytes, in->ahead + in->ahead_taken, kept);
    in->ahead_taken += kept;
    const bool was_read = read_source(in, bytes + kept, size - kept, count);
    *count += kept;
    return was_read;
}

void input_close(input *in) {
    if (in->fd > STDIN_FILENO)
        close(in->fd);
    finish_archive(in);
    if (in->directory > STDIN_FILENO)
        close(in->directory);
    wipe_and_free(in->ahead, in->ahead_size);
    in->child.output = -1; /* that was it */
    if (in->has_child)
        child_reap(&in->child, MILLISECONDS_TO_CLEAR_UP);
}
