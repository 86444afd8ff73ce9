#include "protocol/codec.h"

#include <sodium.h>
#include <stdlib.h>

#include "protocol/seal.h"

grid grid_new(const shape *s, size_t rows) {
    grid g = {.block_size = s->block_size, .column_size = rows * s->block_size};
    g.bytes = allocate(s->columns * g.column_size);
    return g;
}

void grid_free(grid *g) {
    free(g->bytes);
}

codec *codec_new(const record *r) {
    codec *c = allocate(sizeof *c);
    c->shape = r->shape;
    keys_derive(&c->keys, r);
    gf2n64_t points[MAX_COLUMNS];
    stream_points((stream){c->keys.points, 0, 0}, points, c->shape.columns - c->shape.data_columns);
    dispersal_open(&c->dispersal, &c->shape, points);
    sodium_memzero(points, sizeof points);
    return c;
}

void codec_free(codec *c) {
    dispersal_close(&c->dispersal);
    striping_close(&c->striping);
    wipe_and_free(c, sizeof *c);
}

void codec_pad(const codec *c, uint64_t row, unsigned column, uint8_t *dst, const uint8_t *src) {
    stream_xor((stream){c->keys.pad, row, column}, dst, src, c->shape.block_size);
}

void codec_mask_server_row(const codec *c, uint64_t row, uint8_t *blocks) {
    const size_t size = c->shape.block_size;
    for (unsigned j = 0; j < c->shape.data_columns; j++)
        stream_xor((stream){c->keys.parity, row, j}, blocks + j * size, blocks + j * size, size);
}

void codec_place_row(const codec *c, grid *g, size_t row, uint8_t *blocks) {
    const size_t size = c->shape.block_size;
    for (unsigned j = 0; j < c->shape.columns; j++) {
        uint8_t *block = blocks + j * size;
        if (j >= c->shape.data_columns)
            codec_pad(c, g->segment.first_row + row, j, block, block);
        if (row < g->received[j] && !blocks_equal(block, grid_block(g, j, row), size))
            g->damaged |= only_column(j);
        memcpy(grid_block(g, j, row), block, size);
    }
}

void codec_disperse_row(const codec *c, grid *g, size_t row, uint8_t *blocks) {
    dispersal_encode(&c->dispersal, blocks);
    codec_place_row(c, g, row, blocks);
}

void codec_encode_data_row(codec *c, grid *g, size_t row, const uint8_t *plain, size_t length) {
    seal_row(&c->keys, &c->shape, g->segment.first_row + row, c->row, plain, length);
    codec_disperse_row(c, g, row, c->row);
}

static void encode_stripe(codec *c, grid *g, const stripe *s) {
    const size_t size = c->shape.block_size;
    for (unsigned j = 0; j < c->shape.data_columns; j++) {
        uint8_t *blocks[STRIPE_ROWS];
        for (size_t i = 0; i < s->data_rows; i++)
            blocks[i] = grid_block(g, j, s->row[i]);
        for (size_t i = 0; i < STRIPE_PARITY; i++)
            blocks[s->data_rows + i] = c->server_rows[i] + j * size;
        require(gf2n_erasure_encode(s->code, blocks, size));
    }
    for (size_t i = 0; i < STRIPE_PARITY; i++) {
        const size_t row = s->row[s->data_rows + i];
        codec_mask_server_row(c, g->segment.first_row + row, c->server_rows[i]);
        codec_disperse_row(c, g, row, c->server_rows[i]);
    }
}

void codec_encode_server_rows(codec *c, grid *g) {
    striping_arrange(&c->striping, &c->keys, &g->segment);
    for (size_t index = 0; index < g->segment.stripes; index++) {
        stripe s;
        striping_get(&c->striping, index, &s);
        encode_stripe(c, g, &s);
    }
}
