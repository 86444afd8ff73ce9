/* The pending record is on the disk before any provider holds a byte, so whatever a crash leaves
 * can be found and deleted. It becomes complete only after every share is durable. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands/commands.h"
#include "owner/placement.h"
#include "owner/uploads.h"
#include "system/files.h"
#include "system/message.h"
#include "system/record_file.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { INPUT_BUFFER_SIZE = 1 << 18 };

typedef struct putting {
    const options *options;
    record record;
    int input;
    struct stat input_status; /* when it was opened */
    fleet fleet;
    codec *codec;
    uploads uploads;
    uint8_t buffer[INPUT_BUFFER_SIZE];
} putting;

static const char *input_name(const putting *p) {
    return p->input == STDIN_FILENO ? "standard input" : p->options->operand;
}

static bool cannot_read_input(const putting *p) {
    return complain("cannot read %s: %s", input_name(p), strerror(errno));
}

static bool open_input(putting *p) {
    const char *path = p->options->operand;
    p->input = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (p->input < 0 || fstat(p->input, &p->input_status) != 0)
        return cannot_read_input(p);
    if (S_ISDIR(p->input_status.st_mode))
        return complain("the input %s is a directory. The file to store comes before the "
                        "providers; to store a directory, pipe it from tar and give -",
                        path);
    return true;
}

static bool input_is_unchanged(const putting *p) {
    const struct stat *then = &p->input_status;
    struct stat now;
    if (!S_ISREG(then->st_mode))
        return true;
    if (fstat(p->input, &now) != 0)
        return cannot_read_input(p);
    return (now.st_size == then->st_size && now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == then->st_mtim.tv_nsec) ||
           complain("%s changed while it was being read", input_name(p));
}

/* Reads until the segment is full or the input ends, and sets *length to the bytes read. */
static bool encode_data_rows(putting *p, grid *g, size_t *length) {
    const shape *s = &p->record.shape;
    const size_t capacity = row_capacity(s);
    bool ended = false;
    for (*length = 0; !ended && *length < segment_capacity(s);) {
        const size_t wanted =
            LESSER(sizeof p->buffer / capacity * capacity, segment_capacity(s) - *length);
        size_t count = 0;
        if (!read_fully(p->input, p->buffer, wanted, &count))
            return cannot_read_input(p);
        ended = count < wanted;
        for (size_t at = 0; at < count + ended; at += capacity) /* the end takes a row, if empty */
            codec_encode_data_row(p->codec, g, (*length + at) / capacity, p->buffer + at,
                                  LESSER(capacity, count - at));
        *length += count;
        progress_add(count);
    }
    return true;
}

/* One grid is filled while the other is sent. */
static bool send_segments(putting *p, grid grids[UPLOAD_SLOTS]) {
    const shape *s = &p->record.shape;
    size_t length = segment_capacity(s);
    for (uint64_t number = 0; length == segment_capacity(s); number++) {
        const size_t slot = number % UPLOAD_SLOTS;
        grid *g = &grids[slot];
        uploads_await(&p->uploads, slot);
        g->segment = segment_with(s, number, segment_capacity(s));
        if (uploads_failures(&p->uploads) > 0 || !encode_data_rows(p, g, &length))
            return false;
        g->segment = segment_with(s, number, length);
        codec_encode_server_rows(p->codec, g);
        uploads_send(&p->uploads, slot, g);
        p->record.length += length;
    }
    return true;
}

static bool store_shares(putting *p) {
    const shape *s = &p->record.shape;
    for (unsigned j = 0; j < s->columns; j++)
        uploads_add(&p->uploads, p->fleet.providers[j], j, 0);
    uploads_begin(&p->uploads, &p->codec->keys);

    grid grids[UPLOAD_SLOTS];
    for (size_t slot = 0; slot < UPLOAD_SLOTS; slot++)
        grids[slot] = grid_new(s, full_segment_rows(s));
    const bool sent = send_segments(p, grids);
    for (size_t slot = 0; slot < UPLOAD_SLOTS; slot++) {
        uploads_await(&p->uploads, slot);
        grid_free(&grids[slot]);
    }
    if (!sent || uploads_failures(&p->uploads) > 0 || !input_is_unchanged(p))
        return false;
    uploads_commit(&p->uploads, 0, share_size(s, p->record.length));
    return uploads_failures(&p->uploads) == 0;
}

static bool leave_to_delete(const putting *p) {
    return complain("the file was not stored. To clear up, run gf2n-hail delete --record %s with "
                    "the same providers",
                    p->options->record);
}

static bool store_or_undo(putting *p) {
    const char *path = p->options->record;
    progress_begin("Storing",
                   S_ISREG(p->input_status.st_mode) ? (uint64_t)p->input_status.st_size : 0);
    p->record.complete = store_shares(p);
    progress_end();
    if (p->record.complete)
        return record_replace(&p->record, path) || leave_to_delete(p);
    if (fleet_ask(&p->fleet, OP_REMOVE, columns_below(MAX_COLUMNS)) &&
        record_remove(&p->record, path))
        return complain("the file was not stored, and nothing was left behind");
    return leave_to_delete(p);
}

static bool put_on_fleet(putting *p) {
    int guard = -1;
    if (fleet_has_failures(&p->fleet))
        return complain("the file was not stored: put needs every provider");
    if (!is_safe_for_record(p->options->record, &p->fleet) ||
        !record_create(&p->record, p->options->record, &guard))
        return false;
    p->codec = codec_new(&p->record);
    const bool stored = store_or_undo(p);
    codec_free(p->codec);
    close(guard);
    return stored;
}

static bool put(putting *p) {
    const options *o = p->options;
    const size_t columns = o->providers.count;
    if (columns <= o->data_columns || columns > MAX_COLUMNS)
        return complain("--data %" PRIu64 " needs from %" PRIu64 " to %d providers, not %zu",
                        o->data_columns, o->data_columns + 1, MAX_COLUMNS, columns);
    p->record =
        record_new(shape_for((unsigned)columns, (unsigned)o->data_columns, (size_t)o->block_size));
    if (!record_path_is_free(o->record) || !open_input(p) ||
        !fleet_open(&p->fleet, &o->providers, p->record.id))
        return false;
    const bool stored = put_on_fleet(p);
    fleet_close(&p->fleet);
    return stored;
}

exit_status command_put(const options *o) {
    putting *p = allocate(sizeof *p);
    p->options = o;
    const bool stored = put(p);
    if (stored) {
        confirm("stored %" PRIu64 " byte%s; any %u of the %u providers can give the file back",
                p->record.length, plural(p->record.length), p->record.shape.data_columns,
                p->record.shape.columns);
        note("copy %s off this machine, and keep it secret: it holds the only key", o->record);
    }
    wipe_and_free(p, sizeof *p);
    return stored ? STATUS_DONE : STATUS_FAILED;
}
