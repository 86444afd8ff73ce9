#include "system/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/access.h"
#include "system/death.h"
#include "system/descriptor.h"
#include "system/files.h"
#include "system/message.h"
#include "system/part.h"
#include "system/sync.h"
#include "system/worker.h"

enum { BUFFER_COUNT = 8, BUFFER_SIZE = 1 << 19 };

typedef struct buffer {
    output *output;
    job job;
    size_t size;
    uint8_t bytes[BUFFER_SIZE];
} buffer;

struct output {
    const char *title;
    int fd;
    char *path;       /* of a regular file, with its links followed; otherwise NULL */
    const char *name; /* the last part of that */
    atomic_int error;
    worker worker;
    size_t current;
    buffer buffers[BUFFER_COUNT];
};

/* Static, so that a signal or an early exit leaves no half of the file behind. */
static part unfinished = {.directory = -1};

static void remove_unfinished(void) {
    if (unfinished.exists)
        unlinkat(unfinished.directory, unfinished.name, 0);
}

static int open_destination(output *o, const char *path) {
    /* Replacing the file behind a descriptor would lose whatever it is being appended to. */
    const int number = descriptor_behind(path);
    if (number >= 0)
        return open_descriptor(path, number);

    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT)
        return -1;
    if (exists && !S_ISREG(status.st_mode))
        return open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);

    o->path = exists ? realpath(path, NULL) : strdup(path);
    if (o->path == NULL)
        return -1;
    unfinished.directory = open_parent(o->path, &o->name);
    on_death(remove_unfinished);
    if (unfinished.directory < 0 ||
        !part_create(&unfinished, unfinished.directory, "gf2n-hail.", 0600))
        return -1;
    return unfinished.fd;
}

static void release(output *o) {
    if (o->path == NULL && o->fd >= 0)
        close(o->fd);
    part_discard(&unfinished);
    if (unfinished.directory >= 0)
        close(unfinished.directory);
    free(o->path);
    wipe_and_free(o, sizeof *o);
}

output *output_open(const char *path) {
    const bool is_standard = strcmp(path, "-") == 0;
    output *o = allocate(sizeof *o);
    o->title = is_standard ? "standard output" : path;
    o->fd = is_standard ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) : open_destination(o, path);
    if (o->fd < 0) {
        complain("cannot write %s: %s", o->title, strerror(errno));
        release(o);
        return NULL;
    }
    atomic_init(&o->error, 0);
    worker_start(&o->worker);
    return o;
}

static void write_buffer(void *context) {
    const buffer *b = context;
    if (b->output->error == 0 && !write_fully(b->output->fd, b->bytes, b->size))
        b->output->error = errno;
    progress_add(b->size);
}

static void flush(output *o) {
    buffer *full = &o->buffers[o->current];
    full->output = o;
    worker_submit(&o->worker, &full->job, write_buffer, full);
    o->current = (o->current + 1) % BUFFER_COUNT;
    worker_await(&o->worker, &o->buffers[o->current].job);
    o->buffers[o->current].size = 0;
}

void output_write(void *context, const uint8_t *bytes, size_t size) {
    output *o = context;
    if (o->buffers[o->current].size + size > BUFFER_SIZE)
        flush(o);
    buffer *b = &o->buffers[o->current];
    memcpy(b->bytes + b->size, bytes, size);
    b->size += size;
}

bool output_is_deferred(const output *o) {
    return o->path != NULL;
}

bool output_has_failed(const output *o) {
    return o->error != 0;
}

static bool finish(output *o) {
    if (!output_is_deferred(o)) /* EROFS is one more answer of what cannot be synced */
        return sync_if_possible(o->fd) || errno == EROFS;
    const bool inherited = inherit_access(o->fd, o->path);
    if (!part_commit(&unfinished, o->name))
        return false;
    if (!inherited)
        note("%s could not keep its group and permissions, so it is now private", o->title);
    return true;
}

bool output_close(output *o, bool whole) {
    flush(o);
    worker_stop(&o->worker);
    if (whole && o->error == 0 && !finish(o))
        o->error = errno;
    const bool written =
        o->error == 0 || complain("cannot write %s: %s", o->title, describe_error(o->error));
    release(o);
    return written;
}
