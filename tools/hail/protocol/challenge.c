#include "protocol/challenge.h"

#include <sodium.h>
#include <stdlib.h>

enum { ROWS_AT = 32, SEGMENT_ROWS_AT = 40, BLOCK_SIZE_AT = 44, SAMPLES_AT = 48 };

challenge challenge_new(const record *r, size_t samples) {
    challenge c = {.rows = row_count(&r->shape, r->length),
                   .segment_rows = full_segment_rows(&r->shape),
                   .block_size = r->shape.block_size,
                   .samples = samples};
    randombytes_buf(c.seed, sizeof c.seed);
    return c;
}

void challenge_format(uint8_t bytes[CHALLENGE_SIZE], const challenge *c) {
    memcpy(bytes, c->seed, KEY_SIZE);
    store_le(bytes + ROWS_AT, 8, c->rows);
    store_le(bytes + SEGMENT_ROWS_AT, 4, c->segment_rows);
    store_le(bytes + BLOCK_SIZE_AT, 4, c->block_size);
    store_le(bytes + SAMPLES_AT, 4, c->samples);
}

bool challenge_parse(challenge *c, const uint8_t *bytes, size_t size) {
    if (size != CHALLENGE_SIZE)
        return false;
    c->sparse_rows = 0;
    memcpy(c->seed, bytes, KEY_SIZE);
    c->rows = load_le(bytes + ROWS_AT, 8);
    c->segment_rows = (size_t)load_le(bytes + SEGMENT_ROWS_AT, 4);
    c->block_size = (size_t)load_le(bytes + BLOCK_SIZE_AT, 4);
    c->samples = (size_t)load_le(bytes + SAMPLES_AT, 4);
    return block_size_is_valid(c->block_size) && c->rows < MAX_OFFSET / c->block_size &&
           c->segment_rows >= 1 && c->segment_rows <= MAX_SEGMENT_ROWS && c->samples >= 1;
}

static uint64_t runs_in(uint64_t rows, uint64_t run) {
    return (rows + run - 1) / run;
}

uint64_t challenge_count(const challenge *c) {
    if (c->sparse_rows != 0)
        return runs_in(c->rows, c->sparse_rows);
    const uint64_t from_full = c->rows / c->segment_rows * LESSER(c->samples, c->segment_rows);
    return from_full + LESSER(c->samples, c->rows % c->segment_rows);
}

uint64_t challenge_batches(const challenge *c) {
    return challenge_count(c) / SAMPLES_IN_BATCH;
}

void challenge_limit(challenge *c, uint64_t most) {
    if (challenge_count(c) <= most)
        return;
    const uint64_t segments = runs_in(c->rows, c->segment_rows);
    c->samples = segments <= most ? (size_t)(most / segments) : 1;
    c->sparse_rows = segments <= most ? 0 : runs_in(segments, most) * c->segment_rows;
}

static int compare_rows(const void *a, const void *b) {
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static void draw_samples(sample_walk *w) {
    const challenge *c = w->challenge;
    const size_t size = (size_t)LESSER(c->segment_rows, c->rows - w->end_row);
    w->first_row = w->end_row;
    w->end_row += size;
    w->count = LESSER(c->samples, size);
    w->taken = 0;
    stream_shuffle((stream){c->seed, w->first_row / c->segment_rows, 0}, w->sampled, size,
                   w->count);
    qsort(w->sampled, w->count, sizeof *w->sampled, compare_rows);
}

static uint64_t draw_sparse_sample(sample_walk *w) {
    const challenge *c = w->challenge;
    const uint64_t size = LESSER(c->sparse_rows, c->rows - w->end_row);
    gf2n64_t word = 0;
    w->first_row = w->end_row;
    w->end_row += size;
    stream_points((stream){c->seed, w->first_row, 2}, &word, 1);
    return w->first_row + word % size;
}

bool next_sample(sample_walk *w, uint64_t *row) {
    const bool needs_more = w->taken == w->count;
    if (needs_more && w->end_row == w->challenge->rows)
        return false;
    if (w->challenge->sparse_rows != 0) {
        *row = draw_sparse_sample(w);
        return true;
    }
    if (needs_more)
        draw_samples(w);
    *row = w->first_row + w->sampled[w->taken++];
    return true;
}

bool challenge_respond(const challenge *c, block_source *source, void *context, uint8_t *response) {
    gf2n64_t u = 0;
    stream_points((stream){c->seed, 0, 1}, &u, 1);
    gf2n64_t power = 1;
    memset(response, 0, c->block_size);
    sample_walk walk = {.challenge = c};
    for (uint64_t row = 0; next_sample(&walk, &row);) {
        uint8_t block[MAX_BLOCK_SIZE];
        uint8_t weight[SYMBOL_SIZE];
        if (!source(context, row, block))
            return false;
        power = gf2n64_mul(power, u);
        gf2n64_store(weight, power);
        gf2n_scale_add(gf2n_field_get(64), response, weight, block, c->block_size / SYMBOL_SIZE);
    }
    return true;
}

typedef struct pads {
    const codec *owner;
    unsigned column;
} pads;

static bool next_pad(void *context, uint64_t row, uint8_t *block) {
    const pads *p = context;
    memset(block, 0, p->owner->shape.block_size);
    codec_pad(p->owner, row, p->column, block, block);
    return true;
}

void challenge_pads(const challenge *c, const codec *owner, unsigned column, uint8_t *sum) {
    if (column < owner->shape.data_columns)
        memset(sum, 0, c->block_size);
    else
        challenge_respond(c, next_pad, &(pads){owner, column}, sum);
}

double chance_to_miss(size_t rows, size_t samples, size_t damaged) {
    if (LESSER(samples, rows) + damaged > rows)
        return 0;
    double chance = 1;
    for (size_t i = 0; i < LESSER(samples, rows); i++)
        chance *= (double)(rows - damaged - i) / (double)(rows - i);
    return chance;
}

double chance_to_miss_in_segment(const challenge *c, unsigned percent) {
    const size_t rows = (size_t)LESSER(c->segment_rows, c->rows);
    const size_t damaged = (rows * percent + 99) / 100;
    if (c->sparse_rows == 0)
        return chance_to_miss(rows, c->samples, damaged);
    return 1 - (double)damaged / (double)LESSER(c->sparse_rows, c->rows);
}

/* The damage hides best when every run has an equal part of it. */
double chance_to_miss_in_share(const challenge *c, unsigned percent) {
    const uint64_t runs = challenge_count(c);
    const double run = (double)LESSER(c->sparse_rows, c->rows);
    double factor = 1 - (double)c->rows * percent / 100 / ((double)runs * run);
    double chance = 1;
    for (uint64_t power = runs; power > 0; power /= 2) {
        chance *= power % 2 != 0 ? factor : 1;
        factor *= factor;
    }
    return chance;
}
