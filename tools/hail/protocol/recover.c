#include "protocol/recover.h"

#include "protocol/mend.h"

typedef struct recovery {
    rows rows;
    sink *out; /* NULL if the content is not wanted */
    uint8_t plain[MAX_COLUMNS * MAX_BLOCK_SIZE];
} recovery;

static bool is_next_out(const recovery *r, size_t row) {
    const uint64_t first_row = r->rows.grid->segment.first_row;
    if (r->out == NULL)
        return false;
    return r->out->next_row < first_row ? row == 0 : r->out->next_row == first_row + row;
}

static void release(const recovery *r, size_t row) {
    const segment *g = &r->rows.grid->segment;
    r->out->write(r->out->context, r->plain, row_length(&r->rows.codec->shape, g, row));
    r->out->next_row = g->first_row + row + 1;
}

/* Up to the first row that fails, the content goes out at once, while it is in the cache. */
static bool settle_data_rows(recovery *r) {
    bool all = true;
    for (size_t row = 0; row < r->rows.grid->segment.data_rows; row++) {
        const bool wanted = is_next_out(r, row);
        if (!rows_settle_data(&r->rows, row, wanted ? r->plain : NULL))
            all = false;
        else if (wanted)
            release(r, row);
    }
    return all;
}

static bool settle_server_rows(recovery *r) {
    const segment *g = &r->rows.grid->segment;
    bool all = true;
    for (size_t row = g->data_rows; row < g->rows; row++)
        all &= rows_settle_server(&r->rows, row);
    return all;
}

static bool release_the_rest(recovery *r, bool (*read)(rows *r, size_t row, uint8_t *plain)) {
    for (size_t row = 0; row < r->rows.grid->segment.data_rows; row++) {
        if (!is_next_out(r, row))
            continue;
        if (!read(&r->rows, row, r->plain))
            return false;
        release(r, row);
    }
    return true;
}

static bool run(recovery *r) {
    const bool for_shares = r->out == NULL;
    const bool data_settled = settle_data_rows(r);
    const bool server_settled = !(for_shares && data_settled) && settle_server_rows(r);
    if (!data_settled && !mend_segment(&r->rows))
        return false;
    if (for_shares || !server_settled)
        codec_encode_server_rows(r->rows.codec, r->rows.grid);
    return release_the_rest(r, rows_open);
}

static bool read_rows(recovery *r) {
    return release_the_rest(r, rows_read);
}

static bool recover(codec *c, grid *g, sink *out, bool (*method)(recovery *r)) {
    recovery *r = allocate(sizeof *r);
    r->rows.codec = c;
    r->rows.grid = g;
    r->out = out;
    const bool recovered = method(r);
    wipe_and_free(r, sizeof *r);
    return recovered;
}

bool recover_content(codec *c, grid *g, sink *out) {
    return recover(c, g, out, run);
}

bool recover_row_by_row(codec *c, grid *g, sink *out) {
    return recover(c, g, out, read_rows);
}

bool recover_shares(codec *c, grid *g) {
    return recover_content(c, g, NULL);
}
