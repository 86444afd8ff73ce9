#include "system/store.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/files.h"
#include "system/part.h"
#include "system/sync.h"

#ifdef __linux__
#include <sys/sendfile.h>
#endif

enum {
    SECTOR_SIZE = 4096,
    /* One sync of a whole share could outlast the owner's timeout. */
    SYNC_INTERVAL = 16 << 20,
    TO_READ = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC
};

typedef struct incoming {
    part part;
    uint8_t id[ID_SIZE];
    uint64_t size, unsynced;
} incoming;

typedef struct folder {
    store store;
    int directory;
    int reading; /* the share that was last read, or -1: opening one can be slow */
    char reading_name[NAME_SIZE];
    uint64_t reading_size;
    incoming incoming[MAX_COLUMNS];
} folder;

static const char *outcome(bool succeeded) {
    return succeeded ? NULL : describe_error(errno);
}

static void stop_reading(folder *f) {
    if (f->reading >= 0)
        close(f->reading);
    f->reading = -1;
}

typedef struct stand_in {
    char name[NAME_MAX + 1]; /* empty if there is none */
    off_t size;
} stand_in;

/* A walk over the directory that notes one file's shares and parts, and may remove the parts. */
typedef struct survey {
    int directory;
    const uint8_t *id;
    bool removes_parts;
    char stems[MAX_COLUMNS][NAME_SIZE];
    char names[MAX_COLUMNS][NAME_SIZE];
    listing found; /* by name */
    stand_in stand_ins[MAX_COLUMNS];
} survey;

/* Of several copies the longest is taken, since the others may have been cut short. A file that
 * cannot be read is most likely someone else's. */
static void consider_as_stand_in(survey *v, const char *name) {
    struct stat status;
    if (fstatat(v->directory, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !S_ISREG(status.st_mode) || status.st_size < HEADER_SIZE)
        return;
    const int fd = openat(v->directory, name, TO_READ);
    if (fd < 0)
        return;
    uint8_t header[HEADER_SIZE];
    size_t size = 0;
    unsigned column = 0;
    const bool is_ours =
        read_fully(fd, header, sizeof header, &size) && header_claims(header, size, v->id, &column);
    close(fd);
    stand_in *best = &v->stand_ins[column];
    if (is_ours && (status.st_size > best->size ||
                    (status.st_size == best->size && strcmp(name, best->name) < 0))) {
        snprintf(best->name, sizeof best->name, "%s", name);
        best->size = status.st_size;
    }
}

static bool survey_name(void *context, const char *name) {
    survey *v = context;
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        if (strcmp(name, v->names[j]) == 0)
            v->found.shares |= only_column(j);
        if (is_part_of(name, v->stems[j])) {
            v->found.parts |= only_column(j);
            return !v->removes_parts || remove_file(v->directory, name);
        }
    }
    if (!looks_like_share_name(name)) /* so other files' shares are never opened */
        consider_as_stand_in(v, name);
    return true;
}

static bool run_survey(folder *f, const request *q, survey *v) {
    stop_reading(f);
    *v = (survey){
        .directory = f->directory, .id = q->id, .removes_parts = q->operation == OP_REMOVE};
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        share_stem(v->stems[j], q->id, j);
        share_name(v->names[j], q->id, j);
    }
    return visit_directory(f->directory, survey_name, v);
}

/* The name of the file that holds a column, or NULL. */
static const char *holder(const survey *v, unsigned column) {
    if (has_column(v->found.shares, column))
        return v->names[column];
    return v->stand_ins[column].name[0] != '\0' ? v->stand_ins[column].name : NULL;
}

static const char *folder_list(store *s, const request *q, listing *found) {
    folder *f = (folder *)s;
    survey v;
    struct stat status;
    if (!run_survey(f, q, &v) || fstat(f->directory, &status) != 0)
        return describe_error(errno);
    *found = (listing){0, v.found.parts, (uint64_t)status.st_dev, (uint64_t)status.st_ino};
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        found->shares |= holder(&v, j) != NULL ? only_column(j) : 0;
    return NULL;
}

static const char *folder_remove(store *s, const request *q) {
    folder *f = (folder *)s;
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        if (memcmp(f->incoming[j].id, q->id, ID_SIZE) == 0)
            part_discard(&f->incoming[j].part);
    survey v;
    bool removed = run_survey(f, q, &v);
    for (unsigned j = 0; j < MAX_COLUMNS && removed; j++)
        if (has_column((column_set)q->argument, j) && holder(&v, j) != NULL)
            removed = remove_file(f->directory, holder(&v, j));
    return outcome(removed && sync_if_possible(f->directory));
}

static const char *folder_create(store *s, const request *q) {
    folder *f = (folder *)s;
    incoming *in = &f->incoming[q->column];
    part_discard(&in->part);
    *in = (incoming){0};
    memcpy(in->id, q->id, ID_SIZE);
    char stem[NAME_SIZE];
    share_stem(stem, q->id, q->column);
    return outcome(part_create(&in->part, f->directory, stem, 0666));
}

static incoming *find_incoming(folder *f, const request *q) {
    incoming *in = &f->incoming[q->column];
    return in->part.exists && memcmp(in->id, q->id, ID_SIZE) == 0 ? in : NULL;
}

static const char *folder_append(store *s, const request *q, const uint8_t *bytes) {
    incoming *in = find_incoming((folder *)s, q);
    if (in == NULL)
        return NOT_BEING_WRITTEN;
    in->size += q->size;
    in->unsynced += q->size;
    const bool due = in->unsynced >= SYNC_INTERVAL;
    in->unsynced %= SYNC_INTERVAL;
    if (write_fully(in->part.fd, bytes, q->size) && (!due || sync_file(in->part.fd)))
        return NULL;
    part_discard(&in->part);
    return describe_error(errno);
}

/* A stand-in is replaced like the share that it is, but only once the new one is safe. Where letter
 * case is ignored, removing one whose name differs only in that would remove the new share. */
static bool replace_share(folder *f, const request *q, part *p) {
    survey v;
    if (!run_survey(f, q, &v))
        return false;
    const char *name = v.names[q->column];
    const char *old = holder(&v, q->column);
    if (old != NULL && strcasecmp(old, name) == 0)
        return part_commit(p, old);
    return part_commit(p, name) && (old == NULL || remove_file(f->directory, old));
}

static const char *folder_commit(store *s, const request *q) {
    folder *f = (folder *)s;
    incoming *in = find_incoming(f, q);
    if (in == NULL)
        return NOT_BEING_WRITTEN;
    const char *reason =
        in->size != q->argument ? WRONG_SIZE : outcome(replace_share(f, q, &in->part));
    part_discard(&in->part);
    return reason;
}

static int open_share(folder *f, const request *q, const char *name) {
    const int fd = openat(f->directory, name, TO_READ);
    survey v;
    if (fd >= 0 || errno != ENOENT || !run_survey(f, q, &v))
        return fd;
    const char *other = holder(&v, q->column);
    return openat(f->directory, other != NULL ? other : name, TO_READ);
}

static const char *start_reading(folder *f, const request *q, const char name[NAME_SIZE]) {
    stop_reading(f);
    memcpy(f->reading_name, name, NAME_SIZE);
    f->reading = open_share(f, q, name);
    f->reading_size = 0;
    if (f->reading < 0)
        return errno == ELOOP || errno == ENXIO ? NULL : describe_error(errno);
    struct stat status;
    const char *failure = outcome(fstat(f->reading, &status) == 0);
    if (failure == NULL && S_ISREG(status.st_mode))
        f->reading_size = (uint64_t)status.st_size;
    else
        stop_reading(f);
    return failure;
}

static const char *folder_select(store *s, const request *q, uint64_t *size) {
    folder *f = (folder *)s;
    char name[NAME_SIZE];
    share_name(name, q->id, q->column);
    const bool is_open = f->reading >= 0 && strcmp(name, f->reading_name) == 0;
    const char *failure = is_open ? NULL : start_reading(f, q, name);
    *size = f->reading_size;
    return failure;
}

/* Tells a bad sector from a disk or a mount that has failed, which gives the same error. What is
 * cached would prove nothing. */
static bool reads_elsewhere(const folder *f) {
    const uint64_t places[] = {f->reading_size - 1, f->reading_size / 2, 0};
    const int error = errno;
#ifdef POSIX_FADV_DONTNEED
    posix_fadvise(f->reading, 0, 0, POSIX_FADV_DONTNEED);
#endif
    bool reads = false;
    for (size_t i = 0; i < sizeof places / sizeof *places && !reads; i++)
        reads = pread(f->reading, &(char){0}, 1, (off_t)places[i]) == 1;
    errno = error;
    return reads;
}

/* Like pread, up to the end of one sector, but a sector that the disk has lost reads as zeros. The
 * codes mend that, where an error would cost the rest of the share. */
static ssize_t read_doubtful_sector(const folder *f, uint8_t *bytes, size_t size, uint64_t offset) {
    size = LESSER(size, SECTOR_SIZE - (size_t)(offset % SECTOR_SIZE));
    const ssize_t count = pread(f->reading, bytes, size, (off_t)offset);
    if (count >= 0 || (errno != EIO && errno != EBADMSG) || !reads_elsewhere(f))
        return count;
    memset(bytes, 0, size);
    return (ssize_t)size;
}

static bool fill(const folder *f, uint64_t offset, uint8_t *bytes, size_t size, bool salvages) {
    size_t count = 0;
    ssize_t moved = 1;
    for (; count < size && moved > 0; count += moved > 0 ? (size_t)moved : 0) {
        moved = pread(f->reading, bytes + count, size - count, (off_t)(offset + count));
        if (moved < 0 && salvages)
            moved = read_doubtful_sector(f, bytes + count, size - count, offset + count);
    }
    memset(bytes + count, 0, size - count);
    return moved >= 0;
}

static const char *folder_read(store *s, uint64_t offset, uint8_t *bytes, size_t size) {
    return outcome(fill((folder *)s, offset, bytes, size, false));
}

/* Without copying, for as far as the system will: perhaps not at all. */
static const char *folder_send(store *s, uint64_t offset, uint8_t *scratch, size_t size, int fd) {
    const folder *f = (folder *)s;
    size_t count = 0;
#ifdef __linux__
    for (ssize_t moved = 1; count < size && moved > 0; count += moved > 0 ? (size_t)moved : 0)
        moved = sendfile(fd, f->reading, &(off_t){(off_t)(offset + count)}, size - count);
#endif
    return outcome(fill(f, offset + count, scratch, size - count, true) &&
                   write_fully(fd, scratch, size - count));
}

static void folder_close(store *s) {
    folder *f = (folder *)s;
    stop_reading(f);
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        part_discard(&f->incoming[j].part);
    free(f);
}

store *store_in_directory(int directory) {
    static const store_kind kind = {.list = folder_list,
                                    .create = folder_create,
                                    .append = folder_append,
                                    .commit = folder_commit,
                                    .remove = folder_remove,
                                    .select = folder_select,
                                    .read = folder_read,
                                    .close = folder_close,
                                    .send = folder_send};
    folder *f = allocate(sizeof *f);
    *f = (folder){.store.kind = &kind, .directory = directory, .reading = -1};
    return &f->store;
}
