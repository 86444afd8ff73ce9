#include "system/store.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/files.h"
#include "system/sync.h"

#ifdef __linux__
#include <sys/sendfile.h>
#endif

enum {
    SECTOR_SIZE = 4096,
    /* One sync of a whole share could outlast the owner's timeout. */
    SYNC_INTERVAL = 16 << 20
};

static const char *outcome(bool succeeded) {
    return succeeded ? NULL : describe_error(errno);
}

static void stop_reading(store *s) {
    if (s->reading >= 0)
        close(s->reading);
    s->reading = -1;
}

void store_open(store *s, int directory) {
    *s = (store){.directory = directory, .reading = -1};
}

void store_close(store *s) {
    stop_reading(s);
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        part_discard(&s->incoming[j].part);
}

/* A walk over the directory that notes one file's shares and parts, and may remove some. */
typedef struct survey {
    int directory;
    char stems[MAX_COLUMNS][NAME_SIZE];
    char names[MAX_COLUMNS][NAME_SIZE];
    listing found, doomed;
} survey;

static bool survey_name(void *context, const char *name) {
    survey *v = context;
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        if (strcmp(name, v->names[j]) == 0) {
            v->found.shares |= only_column(j);
            return !has_column(v->doomed.shares, j) || remove_file(v->directory, name);
        }
        if (is_part_of(name, v->stems[j])) {
            v->found.parts |= only_column(j);
            return !has_column(v->doomed.parts, j) || remove_file(v->directory, name);
        }
    }
    return true;
}

static bool run_survey(store *s, const request *q, listing doomed, listing *found) {
    stop_reading(s);
    survey v = {.directory = s->directory, .doomed = doomed};
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        share_stem(v.stems[j], q->id, j);
        share_name(v.names[j], q->id, j);
    }
    const bool finished = visit_directory(s->directory, survey_name, &v);
    *found = v.found;
    return finished;
}

const char *store_list(store *s, const request *q, listing *found) {
    struct stat status;
    if (!run_survey(s, q, (listing){0}, found) || fstat(s->directory, &status) != 0)
        return describe_error(errno);
    found->device = (uint64_t)status.st_dev;
    found->inode = (uint64_t)status.st_ino;
    return NULL;
}

const char *store_remove(store *s, const request *q) {
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        if (memcmp(s->incoming[j].id, q->id, ID_SIZE) == 0)
            part_discard(&s->incoming[j].part);
    const listing doomed = {.shares = (column_set)q->argument, .parts = columns_below(MAX_COLUMNS)};
    listing found;
    return outcome(run_survey(s, q, doomed, &found) && sync_if_possible(s->directory));
}

const char *store_create(store *s, const request *q) {
    incoming *in = &s->incoming[q->column];
    part_discard(&in->part);
    *in = (incoming){0};
    memcpy(in->id, q->id, ID_SIZE);
    char stem[NAME_SIZE];
    share_stem(stem, q->id, q->column);
    return outcome(part_create(&in->part, s->directory, stem, 0666));
}

static incoming *find_incoming(store *s, const request *q) {
    incoming *in = &s->incoming[q->column];
    return in->part.exists && memcmp(in->id, q->id, ID_SIZE) == 0 ? in : NULL;
}

const char *store_append(store *s, const request *q, const uint8_t *bytes) {
    incoming *in = find_incoming(s, q);
    if (in == NULL)
        return "no share is being written";
    in->size += q->size;
    in->unsynced += q->size;
    const bool due = in->unsynced >= SYNC_INTERVAL;
    in->unsynced %= SYNC_INTERVAL;
    if (write_fully(in->part.fd, bytes, q->size) && (!due || sync_file(in->part.fd)))
        return NULL;
    part_discard(&in->part);
    return describe_error(errno);
}

const char *store_commit(store *s, const request *q) {
    incoming *in = find_incoming(s, q);
    if (in == NULL)
        return "no share is being written";
    stop_reading(s);
    char name[NAME_SIZE];
    share_name(name, q->id, q->column);
    const char *reason = in->size != q->argument ? "the share has the wrong size"
                                                 : outcome(part_commit(&in->part, name));
    part_discard(&in->part);
    return reason;
}

const char *store_select(store *s, const request *q) {
    char name[NAME_SIZE];
    share_name(name, q->id, q->column);
    if (s->reading >= 0 && strcmp(name, s->reading_name) == 0)
        return NULL;
    stop_reading(s);
    memcpy(s->reading_name, name, sizeof name);
    s->reading = openat(s->directory, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    s->reading_size = 0;
    if (s->reading < 0)
        return errno == ELOOP || errno == ENXIO ? NULL : describe_error(errno);
    struct stat status;
    const char *failure = outcome(fstat(s->reading, &status) == 0);
    if (failure == NULL && S_ISREG(status.st_mode))
        s->reading_size = (uint64_t)status.st_size;
    else
        stop_reading(s);
    return failure;
}

size_t store_extent(const store *s, uint64_t offset, size_t size) {
    return (size_t)LESSER(size, s->reading_size - LESSER(offset, s->reading_size));
}

size_t store_send(const store *s, uint64_t offset, size_t size, int fd) {
    size_t count = 0;
#ifdef __linux__
    for (ssize_t moved = 1; count < size && moved > 0; count += moved > 0 ? (size_t)moved : 0)
        moved = sendfile(fd, s->reading, &(off_t){(off_t)(offset + count)}, size - count);
#else
    (void)s, (void)offset, (void)size, (void)fd;
#endif
    return count;
}

/* Like pread, up to the end of one sector, but a sector that the disk has lost reads as zeros. The
 * codes mend that, where an error would cost the rest of the share. */
static ssize_t read_doubtful_sector(const store *s, uint8_t *bytes, size_t size, uint64_t offset) {
    size = store_extent(s, offset, LESSER(size, SECTOR_SIZE - (size_t)(offset % SECTOR_SIZE)));
    const ssize_t count = pread(s->reading, bytes, size, (off_t)offset);
    if (count >= 0 || (errno != EIO && errno != EBADMSG))
        return count;
    memset(bytes, 0, size);
    return (ssize_t)size;
}

const char *store_read(const store *s, uint64_t offset, uint8_t *bytes, size_t size) {
    size_t count = 0;
    ssize_t moved = 1;
    for (; count < size && moved > 0; count += moved > 0 ? (size_t)moved : 0) {
        moved = pread(s->reading, bytes + count, size - count, (off_t)(offset + count));
        if (moved < 0)
            moved = read_doubtful_sector(s, bytes + count, size - count, offset + count);
    }
    memset(bytes + count, 0, size - count);
    return outcome(moved >= 0);
}
