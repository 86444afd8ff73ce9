/* Every column has the same stripes, so a row's data blocks together are one shard of the server
 * code. Whatever the code proposes goes before the AEAD, so a wrong guess costs only time, and the
 * guesses are made from the cheapest up. */
#include "protocol/mend.h"

#include <stdlib.h>

/* Which unsettled rows are passed to the code as they are, and not as erasures. An erasure costs
 * one of the 20 parity rows. A wrong row costs two, but only at the bytes where it is wrong. */
typedef enum { GUESS_NONE, GUESS_SERVER_ROWS, GUESS_ALL } guessing;

typedef struct mender {
    rows *rows;
    stripe stripe;
    size_t shard_size;
    uint8_t *shards[STRIPE_ROWS];
} mender;

static bool is_whole(const mender *m) {
    for (size_t i = 0; i < m->stripe.data_rows; i++)
        if (!m->rows->settled[m->stripe.row[i]])
            return false;
    return true;
}

static bool is_erased(const mender *m, size_t i, guessing guess) {
    return !m->rows->settled[m->stripe.row[i]] &&
           guess < (i < m->stripe.data_rows ? GUESS_ALL : GUESS_SERVER_ROWS);
}

static bool load_shard(const mender *m, size_t i, guessing guess) {
    rows *r = m->rows;
    const size_t row = m->stripe.row[i];
    const bool is_data = i < m->stripe.data_rows;
    if (is_erased(m, i, guess) || !rows_best_guess(r, row, m->shards[i]))
        return false;
    if (!is_data)
        codec_mask_server_row(r->codec, r->grid->segment.first_row + row, m->shards[i]);
    return true;
}

/* Only too much damage is an answer. Any other failure ends the program. */
static bool has_decoded(gf2n_status status) {
    if (status != GF2N_ERR_TOO_FEW && status != GF2N_ERR_CORRUPT)
        require(status);
    return status == GF2N_OK;
}

/* Errors may use up all the parity: the shards are copies, and the AEAD judges the result. */
static bool decode(const mender *m, guessing guess) {
    const stripe *s = &m->stripe;
    bool present[STRIPE_ROWS];
    bool changed[STRIPE_ROWS];
    for (size_t i = 0; i < s->rows; i++)
        present[i] = load_shard(m, i, guess);
    const gf2n_status status =
        guess == GUESS_NONE
            ? gf2n_erasure_rebuild(s->code, m->shards, present, m->shard_size)
            : gf2n_erasure_correct_unconfirmed(s->code, m->shards, present, changed, m->shard_size);
    if (!has_decoded(status))
        return false;
    for (size_t i = 0; i < s->data_rows; i++)
        if (!m->rows->settled[s->row[i]])
            rows_settle_from(m->rows, s->row[i], m->shards[i]);
    return is_whole(m);
}

static bool decode_every_way(const mender *m) {
    return is_whole(m) || decode(m, GUESS_NONE) || decode(m, GUESS_SERVER_ROWS) ||
           decode(m, GUESS_ALL);
}

/* For rows with exactly l good columns. It stops once more rows have failed than the code mends. */
static void try_bases_on_rows(const mender *m) {
    size_t failures = 0;
    for (size_t i = 0; i < m->stripe.data_rows && failures <= STRIPE_PARITY; i++) {
        const size_t row = m->stripe.row[i];
        failures += !m->rows->settled[row] && !rows_settle_by_trial(m->rows, row);
    }
}

/* The stripe, cut down to one symbol of each block. Both codes work symbol by symbol, so a basis
 * that fails on the slice would fail on the stripe. With 20 erasures none fails. */
typedef struct slice {
    dispersal dispersal; /* borrows the codec's code */
    uint8_t received[STRIPE_ROWS][MAX_COLUMNS * SYMBOL_SIZE];
    uint8_t masks[STRIPE_ROWS][MAX_COLUMNS * SYMBOL_SIZE];
    uint8_t solved[STRIPE_ROWS][MAX_COLUMNS * SYMBOL_SIZE];
} slice;

/* Where in a block the columns disagree most often, which tells the most bases apart. */
static size_t most_disputed_offset(const mender *m) {
    rows *r = m->rows;
    dispersal *d = &r->codec->dispersal;
    const size_t size = d->shape.block_size;
    unsigned disputes[MAX_BLOCK_SIZE / SYMBOL_SIZE] = {0};
    size_t most = 0;
    for (size_t i = 0; i < m->stripe.rows; i++) {
        const size_t row = m->stripe.row[i];
        const column_set present = rows_present(r, row);
        rows_gather(r, row, present, r->received);
        if (!dispersal_solve(d, dispersal_likely_basis(d, present), r->received, r->solved))
            continue;
        for (size_t at = 0; at < d->shape.columns * size; at += SYMBOL_SIZE) {
            const size_t symbol = at % size / SYMBOL_SIZE;
            disputes[symbol] += has_column(present, (unsigned)(at / size)) &&
                                !blocks_equal(r->received + at, r->solved + at, SYMBOL_SIZE);
            most = disputes[symbol] > disputes[most] ? symbol : most;
        }
    }
    return most * SYMBOL_SIZE;
}

static void cut_slice(const mender *m, slice *cut) {
    rows *r = m->rows;
    const shape *s = &r->codec->shape;
    const size_t offset = most_disputed_offset(m);
    cut->dispersal = (dispersal){.shape = *s, .code = r->codec->dispersal.code};
    cut->dispersal.shape.block_size = SYMBOL_SIZE;
    for (size_t i = 0; i < m->stripe.rows; i++) {
        const size_t row = m->stripe.row[i];
        rows_gather(r, row, columns_below(s->columns), r->received);
        memset(r->solved, 0, s->columns * s->block_size);
        if (i >= m->stripe.data_rows)
            codec_mask_server_row(r->codec, r->grid->segment.first_row + row, r->solved);
        for (size_t j = 0; j < s->columns; j++) {
            const size_t at = j * s->block_size + offset;
            memcpy(cut->received[i] + j * SYMBOL_SIZE, r->received + at, SYMBOL_SIZE);
            memcpy(cut->masks[i] + j * SYMBOL_SIZE, r->solved + at, SYMBOL_SIZE);
        }
    }
}

static bool load_slice_shard(const mender *m, slice *cut, size_t i) {
    dispersal *d = &cut->dispersal;
    const size_t row = m->stripe.row[i];
    if (m->rows->settled[row])
        memcpy(cut->solved[i], cut->received[i], sizeof cut->solved[i]);
    else if (!dispersal_solve(d, dispersal_likely_basis(d, rows_present(m->rows, row)),
                              cut->received[i], cut->solved[i]))
        return false;
    gf2n_add(gf2n_field_get(64), cut->solved[i], cut->solved[i], cut->masks[i],
             d->shape.data_columns);
    return true;
}

static bool slice_decodes(const mender *m, slice *cut, guessing guess) {
    const stripe *s = &m->stripe;
    uint8_t *shards[STRIPE_ROWS];
    bool present[STRIPE_ROWS];
    bool changed[STRIPE_ROWS];
    for (size_t i = 0; i < s->rows; i++) {
        shards[i] = cut->solved[i];
        present[i] = !is_erased(m, i, guess) && load_slice_shard(m, cut, i);
    }
    const gf2n_status status = gf2n_erasure_correct_unconfirmed(
        s->code, shards, present, changed, cut->dispersal.shape.data_columns * SYMBOL_SIZE);
    return has_decoded(status);
}

static bool try_basis_on_stripe(const mender *m, slice *cut, column_set basis) {
    m->rows->codec->dispersal.trusted = cut->dispersal.trusted = basis;
    return (slice_decodes(m, cut, GUESS_SERVER_ROWS) && decode(m, GUESS_SERVER_ROWS)) ||
           (slice_decodes(m, cut, GUESS_ALL) && decode(m, GUESS_ALL));
}

/* A column can be right in every row that is settled and wrong in the rest, so the last good
 * columns prove nothing here. The bases without a column known to be damaged go first. */
static bool try_bases_on_stripe(const mender *m) {
    const unsigned size = m->rows->codec->shape.data_columns;
    const column_set present = rows_present(m->rows, 0);
    const column_set damaged = m->rows->grid->damaged;
    slice *cut = allocate(sizeof *cut);
    cut_slice(m, cut);
    bool whole = false;
    for (column_set basis = 0; !whole && (basis = next_subset(present, size, basis)) != 0;)
        whole = (basis & damaged) == 0 && try_basis_on_stripe(m, cut, basis);
    for (column_set basis = 0; !whole && (basis = next_subset(present, size, basis)) != 0;)
        whole = (basis & damaged) != 0 && try_basis_on_stripe(m, cut, basis);
    gf2n_erasure_plan_free(cut->dispersal.plan);
    wipe_and_free(cut, sizeof *cut);
    return whole;
}

static bool mend_stripe(const mender *m) {
    if (decode_every_way(m))
        return true;
    try_bases_on_rows(m);
    return decode_every_way(m) || try_bases_on_stripe(m);
}

bool mend_segment(rows *r) {
    codec *c = r->codec;
    mender m = {.rows = r, .shard_size = c->shape.data_columns * c->shape.block_size};
    uint8_t *memory = allocate(STRIPE_ROWS * m.shard_size);
    for (size_t i = 0; i < STRIPE_ROWS; i++)
        m.shards[i] = memory + i * m.shard_size;

    striping_arrange(&c->striping, &c->keys, &r->grid->segment);
    bool whole = true;
    for (size_t index = 0; whole && index < r->grid->segment.stripes; index++) {
        striping_get(&c->striping, index, &m.stripe);
        whole = mend_stripe(&m);
    }
    free(memory);
    return whole;
}
