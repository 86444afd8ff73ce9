#include "owner/length.h"

#include "protocol/seal.h"
#include "system/message.h"

enum { MAX_ATTEMPTS = 64 };

typedef struct search {
    roster *roster;
    uint64_t rows[MAX_SHARES]; /* in each share, as its provider has it */
    uint8_t received[MAX_COLUMNS * MAX_BLOCK_SIZE];
    uint8_t solved[MAX_COLUMNS * MAX_BLOCK_SIZE];
} search;

static bool read_exactly(const share *s, uint64_t offset, uint8_t *bytes, size_t size) {
    task read;
    task_submit(&read, share_read(s, offset, bytes, size));
    return task_await(&read) && read.received == size;
}

static bool has_rows(const share *s, size_t block_size, uint64_t rows) {
    uint8_t last = 0;
    return rows < MAX_OFFSET / block_size &&
           read_exactly(s, row_offset(block_size, rows) - 1, &last, 1);
}

/* No request tells a share's size, so it is found by doubling and then halving. */
static uint64_t count_rows(const share *s, size_t block_size) {
    uint64_t step = 1;
    while (has_rows(s, block_size, step))
        step *= 2;
    uint64_t rows = step / 2;
    for (step /= 4; step > 0; step /= 2)
        rows += has_rows(s, block_size, rows + step) ? step : 0;
    return rows;
}

/* Without the pads. Returns the columns that came. */
static column_set fetch_row(search *s, const choice *chosen, uint64_t row) {
    const codec *c = s->roster->codec;
    const size_t size = c->shape.block_size;
    column_set present = 0;
    for (unsigned j = 0; j < c->shape.columns; j++) {
        uint8_t *block = s->received + j * size;
        if (chosen->of[j] == NULL ||
            !read_exactly(chosen->of[j], row_offset(size, row), block, size))
            continue;
        if (j >= c->shape.data_columns)
            codec_pad(c, row, j, block, block);
        present |= only_column(j);
    }
    return present;
}

/* Where l + 1 columns agree there is nothing else to try. Otherwise any l may be the good ones. */
static bool measure_row(search *s, column_set present, uint64_t row, size_t *length) {
    codec *c = s->roster->codec;
    if (dispersal_decode(&c->dispersal, present, s->received, s->solved) != 0)
        return measure_last_row(&c->keys, &c->shape, row, s->solved, length);
    for (column_set basis = 0; (basis = next_subset(present, c->shape.data_columns, basis)) != 0;)
        if (dispersal_solve(&c->dispersal, basis, s->received, s->solved) &&
            measure_last_row(&c->keys, &c->shape, row, s->solved, length))
            return true;
    return false;
}

static bool try_row_count(search *s, uint64_t rows) {
    roster *r = s->roster;
    uint64_t least = 0;
    if (!least_length(&r->record.shape, rows, &least))
        return false;
    const shape *form = &r->record.shape;
    const segment last = segment_of_file(form, least, segment_count(form, least) - 1);
    const uint64_t row = last.first_row + last.data_rows - 1;
    choice chosen = {0};
    for (unsigned attempt = 0;
         attempt < MAX_ATTEMPTS && roster_choose(r, &(choice){0}, attempt, &chosen); attempt++) {
        size_t rest = 0;
        if (measure_row(s, fetch_row(s, &chosen, row), row, &rest)) {
            r->record.length = least + rest;
            return true;
        }
    }
    return false;
}

static bool search_shares(roster *r) {
    search *s = allocate(sizeof *s);
    s->roster = r;
    bool found = false;
    for (size_t i = 0; i < r->share_count && !found; i++) {
        s->rows[i] = count_rows(&r->shares[i], r->record.shape.block_size);
        size_t first = 0;
        while (s->rows[first] != s->rows[i])
            first++;
        found = first == i && try_row_count(s, s->rows[i]);
    }
    wipe_and_free(s, sizeof *s);
    return found;
}

/* A pending record of version 2 was written before put had seen how small its input is. */
static bool try_block_sizes(roster *r) {
    size_t *size = &r->record.shape.block_size;
    const bool may_be_less = r->record.is_described && *size == MAX_BLOCK_SIZE;
    while (!search_shares(r)) {
        if (!may_be_less || *size == LEAST_CHOSEN_BLOCK_SIZE)
            return false;
        *size /= 2;
        codec_free(r->codec);
        r->codec = codec_new(&r->record);
    }
    return true;
}

bool find_length(roster *r, const char *record_path) {
    if (!try_block_sizes(r))
        return complain("%s is pending, and these providers, with %u of its %u shares, do not "
                        "show where the file ends. Either its put did not finish, or sound shares "
                        "are elsewhere",
                        record_path, count_columns(roster_claimed(r)), r->record.shape.columns);
    note("%s is pending, but its put reached the end, so it serves as the record", record_path);
    roster_examine(r);
    return true;
}
