/* The pending record is on the disk before any provider holds a byte, so whatever a crash leaves
 * can be found and deleted. It becomes complete only after every share is durable. The row that
 * ends the file is sealed only if the input was whole, so a copy of the pending record can never
 * take a start of the file for all of it. */
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "commands/commands.h"
#include "owner/listed.h"
#include "owner/placement.h"
#include "owner/uploads.h"
#include "protocol/text.h"
#include "system/files.h"
#include "system/input.h"
#include "system/message.h"
#include "system/record_file.h"

enum { INPUT_BUFFER_SIZE = 1 << 18 };

typedef struct putting {
    const options *options;
    record record;
    input input;
    fleet fleet;
    codec *codec;
    uploads uploads;
    uint8_t buffer[INPUT_BUFFER_SIZE];
} putting;

/* Reads until the segment is full or the input ends, and sets *length to the bytes read. */
static bool encode_data_rows(putting *p, grid *g, size_t *length) {
    const shape *s = &p->record.shape;
    const size_t capacity = row_capacity(s);
    bool ended = false;
    for (*length = 0; !ended && *length < segment_capacity(s);) {
        const size_t wanted =
            LESSER(sizeof p->buffer / capacity * capacity, segment_capacity(s) - *length);
        size_t count = 0;
        if (!input_read(&p->input, p->buffer, wanted, &count))
            return false;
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

/* A smaller block does not change the keys, nor the headers that have been sent. */
static bool start_input(putting *p) {
    shape *s = &p->record.shape;
    const bool chooses = !(p->options->given & OPTION_BLOCK_SIZE);
    if (!input_start(&p->input, p->options->record, p->record.id,
                     chooses ? small_file_limit(s) : 0))
        return false;
    if (chooses && p->input.has_ended) {
        s->block_size = block_size_for(s, p->input.length);
        codec_free(p->codec);
        p->codec = codec_new(&p->record);
    }
    return true;
}

static bool store_shares(putting *p) {
    const shape *s = &p->record.shape;
    for (unsigned j = 0; j < s->columns; j++)
        uploads_add(&p->uploads, p->fleet.providers[j], j, 0);
    uploads_begin(&p->uploads, &p->codec->keys);
    if (!is_apart_from_uploads(p->options->record, &p->uploads, &p->record) || !start_input(p))
        return false;

    grid grids[UPLOAD_SLOTS];
    for (size_t slot = 0; slot < UPLOAD_SLOTS; slot++)
        grids[slot] = grid_new(s, full_segment_rows(s));
    const bool sent = send_segments(p, grids);
    for (size_t slot = 0; slot < UPLOAD_SLOTS; slot++) {
        uploads_await(&p->uploads, slot);
        grid_free(&grids[slot]);
    }
    if (!sent || uploads_failures(&p->uploads) > 0)
        return false;
    uploads_commit(&p->uploads, 0, share_size(s, p->record.length));
    return uploads_failures(&p->uploads) == 0;
}

/* A delete cannot see this put from a copy of the record, or on a file system without locks. */
static bool shares_are_still_there(putting *p) {
    bool all = fleet_ask(&p->fleet, OP_LIST, 0);
    for (unsigned j = 0; all && j < p->record.shape.columns; j++) {
        const provider *holder = p->fleet.providers[j];
        all = has_column(holder->listing.shares, j) ||
              complain("%s: its share was removed while put ran", holder->name);
    }
    return all;
}

static bool leave_to_delete(const putting *p) {
    const char *path = p->options->record;
    char *word = shell_quote(path);
    complain(
        "the file was not stored. To clear up, run gf2n-hail delete --record%s%s --force with the "
        "same providers",
        *path == '-' ? "=" : " ", word);
    free(word);
    return false;
}

static bool store_or_undo(putting *p) {
    const char *path = p->options->record;
    progress_begin("Storing", input_size(&p->input));
    p->record.complete = store_shares(p);
    progress_end();
    if (p->record.complete)
        return (record_replace(&p->record, path) && shares_are_still_there(p)) ||
               leave_to_delete(p);
    if (fleet_ask(&p->fleet, OP_REMOVE, columns_below(MAX_COLUMNS)) &&
        record_remove(&p->record, path))
        return complain("the file was not stored, and nothing was left behind");
    return leave_to_delete(p);
}

/* A command's text may hold a password, so its output is named after the record, as a stream is. */
static void describe(putting *p) {
    const options *o = p->options;
    description *d = &p->record.description;
    const char *own_name = *p->input.name != '\0' ? p->input.name : last_name(o->record);
    snprintf(d->name, sizeof d->name, "%s", o->name != NULL ? o->name : own_name);
    const time_t now = time(NULL);
    strftime(d->date, sizeof d->date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    p->record.is_described = true;
    for (size_t i = 0; i < o->providers.count; i++) {
        if (!list_provider(&d->providers, o->providers.names[i])) {
            complain("the providers' names are too long for the record, so keep a note of them");
            d->providers = (name_list){0};
            return;
        }
    }
}

static bool put_on_fleet(putting *p) {
    int guard = -1;
    if (fleet_has_failures(&p->fleet))
        return complain("the file was not stored: put needs every provider");
    for (size_t i = 0; i < p->fleet.count; i++) {
        const char *name = p->fleet.providers[i]->name;
        if (is_directory_provider(name) && input_contains(&p->input, name))
            return complain("the provider %s is inside the input", name);
    }
    describe(p);
    if (!is_safe_for_record(p->options->record, &p->fleet, &p->record) ||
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
    if (o->command != NULL)
        input_from_command(&p->input, o->command);
    if (!record_path_is_free(o->record) ||
        (o->command == NULL && !input_open(&p->input, o->operand)) ||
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
    input_close(&p->input);
    if (stored) {
        confirm("stored %" PRIu64 " byte%s; any %u of the %u providers can give the file back",
                p->record.length, plural(p->record.length), p->record.shape.data_columns,
                p->record.shape.columns);
        note("copy %s off this machine, and keep it secret: it holds the only key", o->record);
    }
    wipe_and_free(p, sizeof *p);
    return stored ? STATUS_DONE : STATUS_FAILED;
}
