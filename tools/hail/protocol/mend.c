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

static bool load_shard(const mender *m, size_t i, guessing guess) {
    rows *r = m->rows;
    const size_t row = m->stripe.row[i];
    const bool is_data = i < m->stripe.data_rows;
    if (!r->settled[row] && guess < (is_data ? GUESS_ALL : GUESS_SERVER_ROWS))
        return false;
    if (!rows_best_guess(r, row, m->shards[i]))
        return false;
    if (!is_data)
        codec_mask_server_row(r->codec, r->grid->segment.first_row + row, m->shards[i]);
    return true;
}

static bool decode(const mender *m, guessing guess) {
    const stripe *s = &m->stripe;
    bool present[STRIPE_ROWS];
    bool changed[STRIPE_ROWS];
    for (size_t i = 0; i < s->rows; i++)
        present[i] = load_shard(m, i, guess);
    const gf2n_status status =
        guess == GUESS_NONE
            ? gf2n_erasure_rebuild(s->code, m->shards, present, m->shard_size)
            : gf2n_erasure_correct(s->code, m->shards, present, changed, m->shard_size);
    if (status == GF2N_ERR_TOO_FEW || status == GF2N_ERR_CORRUPT)
        return false;
    require(status);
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

/* A stripe this short can lose every data row, and so every sign of which columns are good. */
static bool try_bases_on_server_rows(const mender *m) {
    if (m->stripe.data_rows > STRIPE_PARITY)
        return false;
    dispersal *d = &m->rows->codec->dispersal;
    const column_set present = rows_present(m->rows, m->rows->grid->segment.data_rows);
    for (column_set basis = 0; (basis = next_subset(present, d->shape.data_columns, basis)) != 0;) {
        d->trusted = basis;
        if (decode(m, GUESS_SERVER_ROWS))
            return true;
    }
    return false;
}

static bool mend_stripe(const mender *m) {
    if (decode_every_way(m))
        return true;
    try_bases_on_rows(m);
    return decode_every_way(m) || try_bases_on_server_rows(m);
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
