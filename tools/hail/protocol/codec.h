/* Encoding a segment. Recovery regenerates rows with the same functions, which is how it both
 * names the damaged columns and makes the bytes that replace them. */
#ifndef HAIL_CODEC_H
#define HAIL_CODEC_H

#include "protocol/dispersal.h"
#include "protocol/stripes.h"

/* A segment as the providers store it, one column after another. */
typedef struct grid {
    segment segment;
    uint8_t *bytes;
    size_t block_size, column_size;
    size_t received[MAX_COLUMNS]; /* how many of a column's first rows came from a provider */
    column_set damaged;           /* those in which a row was found wrong or cut off */
} grid;

/* With room for segments of up to `rows` rows. */
grid grid_new(const shape *s, size_t rows);
void grid_free(grid *g);

static inline uint8_t *grid_block(const grid *g, unsigned column, size_t row) {
    return g->bytes + column * g->column_size + row * g->block_size;
}

typedef struct codec {
    shape shape;
    keys keys;
    dispersal dispersal;
    striping striping;
    uint8_t row[MAX_COLUMNS * MAX_BLOCK_SIZE];
    uint8_t server_rows[STRIPE_PARITY][MAX_COLUMNS * MAX_BLOCK_SIZE];
} codec;

codec *codec_new(const record *r);
void codec_free(codec *c);

/* Puts a parity column's pad on a block, or takes it off. `row` counts through the whole share. */
void codec_pad(const codec *c, uint64_t row, unsigned column, uint8_t *dst, const uint8_t *src);

/* Encrypts or decrypts the data blocks of a server row. */
void codec_mask_server_row(const codec *c, uint64_t row, uint8_t *blocks);

/* Stores a row that is known to be right, and notes the columns that had received something else.
 * It puts the pads on `blocks`. */
void codec_place_row(const codec *c, grid *g, size_t row, uint8_t *blocks);

/* The same from the data blocks alone. `blocks` has room for the whole row. */
void codec_disperse_row(const codec *c, grid *g, size_t row, uint8_t *blocks);

/* Of the grid's segment, this needs only the first row, so the length may be unknown yet. */
void codec_encode_data_row(codec *c, grid *g, size_t row, const uint8_t *plain, size_t length);

/* Needs every data row in place. */
void codec_encode_server_rows(codec *c, grid *g);

#endif
