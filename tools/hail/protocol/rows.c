#include "protocol/rows.h"

#include "protocol/seal.h"
#include "protocol/trial.h"

column_set rows_present(const rows *r, size_t row) {
    column_set present = 0;
    for (unsigned j = 0; j < r->codec->shape.columns; j++)
        if (row < r->grid->received[j])
            present |= only_column(j);
    return present;
}

void rows_gather(const rows *r, size_t row, column_set columns, uint8_t *blocks) {
    const shape *s = &r->codec->shape;
    for (unsigned j = 0; j < s->columns; j++) {
        if (!has_column(columns, j))
            continue;
        const uint8_t *stored = grid_block(r->grid, j, row);
        uint8_t *block = blocks + j * s->block_size;
        if (j < s->data_columns)
            memcpy(block, stored, s->block_size);
        else
            codec_pad(r->codec, r->grid->segment.first_row + row, j, block, stored);
    }
}

static bool is_authentic(const rows *r, size_t row, const uint8_t *blocks, uint8_t *plain) {
    const codec *c = r->codec;
    const segment *g = &r->grid->segment;
    return open_row(&c->keys, &c->shape, g->first_row + row, plain, blocks,
                    row_length(&c->shape, g, row));
}

static void settle_solved(rows *r, size_t row, column_set agreeing) {
    if (agreeing != columns_below(r->codec->shape.columns))
        codec_place_row(r->codec, r->grid, row, r->solved);
    r->settled[row] = true;
}

/* The row has been gathered. */
static bool try_basis(rows *r, size_t row, column_set basis, uint8_t *plain) {
    dispersal *d = &r->codec->dispersal;
    if (!dispersal_solve(d, basis, r->received, r->solved) ||
        !is_authentic(r, row, r->solved, plain))
        return false;
    const column_set others = rows_present(r, row) & ~basis;
    d->trusted = basis | dispersal_agreement(d, others, r->received, r->solved);
    settle_solved(r, row, d->trusted);
    return true;
}

bool rows_settle_data(rows *r, size_t row, uint8_t *plain) {
    dispersal *d = &r->codec->dispersal;
    const column_set present = rows_present(r, row);
    rows_gather(r, row, present, r->received);
    return try_basis(r, row, dispersal_likely_basis(d, present), plain) ||
           try_basis(r, row, dispersal_search(d, present, r->received), plain);
}

bool rows_settle_server(rows *r, size_t row) {
    const column_set present = rows_present(r, row);
    rows_gather(r, row, present, r->received);
    const column_set agreeing =
        dispersal_decode(&r->codec->dispersal, present, r->received, r->solved);
    if (agreeing != 0)
        settle_solved(r, row, agreeing);
    return agreeing != 0;
}

typedef struct row_on_trial {
    rows *rows;
    size_t row;
} row_on_trial;

static bool accept_basis(void *context, column_set basis) {
    const row_on_trial *t = context;
    return try_basis(t->rows, t->row, basis, NULL);
}

bool rows_settle_by_trial(rows *r, size_t row) {
    codec *c = r->codec;
    const segment *g = &r->grid->segment;
    const column_set present = rows_present(r, row);
    rows_gather(r, row, present, r->received);
    return try_basis(r, row, dispersal_likely_basis(&c->dispersal, present), NULL) ||
           (count_columns(present) > c->shape.data_columns &&
            try_every_basis(c, g->first_row + row, row_length(&c->shape, g, row), present,
                            r->received, accept_basis, &(row_on_trial){r, row}));
}

bool rows_read(rows *r, size_t row, uint8_t *plain) {
    const unsigned least = r->codec->shape.data_columns;
    const column_set present = rows_present(r, row);
    if (count_columns(present) > least)
        return rows_settle_data(r, row, plain) ||
               (rows_settle_by_trial(r, row) && rows_open(r, row, plain));
    if (present == columns_below(least))
        return rows_open(r, row, plain);
    rows_gather(r, row, present, r->received);
    return dispersal_solve(&r->codec->dispersal, present, r->received, r->solved) &&
           is_authentic(r, row, r->solved, plain);
}

bool rows_settle_from(rows *r, size_t row, const uint8_t *blocks) {
    if (!is_authentic(r, row, blocks, NULL))
        return false;
    memcpy(r->solved, blocks, r->codec->shape.data_columns * r->codec->shape.block_size);
    codec_disperse_row(r->codec, r->grid, row, r->solved);
    r->settled[row] = true;
    return true;
}

bool rows_best_guess(rows *r, size_t row, uint8_t *blocks) {
    const shape *s = &r->codec->shape;
    if (r->settled[row]) {
        rows_gather(r, row, columns_below(s->data_columns), blocks);
        return true;
    }
    const column_set basis = dispersal_likely_basis(&r->codec->dispersal, rows_present(r, row));
    rows_gather(r, row, basis, r->received);
    if (!dispersal_solve(&r->codec->dispersal, basis, r->received, r->solved))
        return false;
    memcpy(blocks, r->solved, s->data_columns * s->block_size);
    return true;
}

bool rows_open(rows *r, size_t row, uint8_t *plain) {
    rows_gather(r, row, columns_below(r->codec->shape.data_columns), r->solved);
    return is_authentic(r, row, r->solved, plain);
}
