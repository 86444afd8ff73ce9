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
    memcpy(c->seed, bytes, KEY_SIZE);
    c->rows = load_le(bytes + ROWS_AT, 8);
    c->segment_rows = (size_t)load_le(bytes + SEGMENT_ROWS_AT, 4);
    c->block_size = (size_t)load_le(bytes + BLOCK_SIZE_AT, 4);
    c->samples = (size_t)load_le(bytes + SAMPLES_AT, 4);
    return block_size_is_valid(c->block_size) && c->rows < MAX_OFFSET / c->block_size &&
           c->segment_rows >= 1 && c->segment_rows <= MAX_SEGMENT_ROWS && c->samples >= 1;
}

uint64_t challenge_batches(const challenge *c) {
    const uint64_t from_full = c->rows / c->segment_rows * LESSER(c->samples, c->segment_rows);
    return (from_full + LESSER(c->samples, c->rows % c->segment_rows)) / SAMPLES_IN_BATCH;
}

static int compare_rows(const void *a, const void *b) {
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

/* Returns how many rows of the segment that starts at `first_row` are sampled. */
static size_t draw_samples(const challenge *c, uint64_t first_row, uint16_t *sampled) {
    const size_t size = (size_t)LESSER(c->segment_rows, c->rows - first_row);
    const size_t count = LESSER(c->samples, size);
    stream_shuffle((stream){c->seed, first_row / c->segment_rows, 0}, sampled, size, count);
    qsort(sampled, count, sizeof *sampled, compare_rows);
    return count;
}

bool challenge_respond(const challenge *c, block_source *source, void *context, uint8_t *response) {
    gf2n64_t u = 0;
    stream_points((stream){c->seed, 0, 1}, &u, 1);
    gf2n64_t power = 1;
    memset(response, 0, c->block_size);
    for (uint64_t first_row = 0; first_row < c->rows; first_row += c->segment_rows) {
        uint16_t sampled[MAX_SEGMENT_ROWS];
        const size_t count = draw_samples(c, first_row, sampled);
        for (size_t i = 0; i < count; i++) {
            uint8_t block[MAX_BLOCK_SIZE];
            uint8_t weight[SYMBOL_SIZE];
            if (!source(context, first_row + sampled[i], block))
                return false;
            power = gf2n64_mul(power, u);
            gf2n64_store(weight, power);
            gf2n_scale_add(gf2n_field_get(64), response, weight, block,
                           c->block_size / SYMBOL_SIZE);
        }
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
