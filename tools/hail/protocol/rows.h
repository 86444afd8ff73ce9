/* Recovering a segment's rows one at a time. A row is settled once the grid holds its true blocks
 * in every column: a data row on the word of the AEAD, and a server row on that of l + 1 columns.
 * Until then the grid keeps what was received. */
#ifndef HAIL_ROWS_H
#define HAIL_ROWS_H

#include "protocol/codec.h"

typedef struct rows {
    codec *codec;
    grid *grid;
    bool settled[MAX_SEGMENT_ROWS];
    uint8_t received[MAX_COLUMNS * MAX_BLOCK_SIZE];
    uint8_t solved[MAX_COLUMNS * MAX_BLOCK_SIZE];
} rows;

/* Each of these tells whether it settled the row. */

/* By the last good columns, or else by l + 1 that agree. `plain`, unless it is NULL, has room for a
 * full row, and gets the file's bytes. */
bool rows_settle_data(rows *r, size_t row, uint8_t *plain);
bool rows_settle_server(rows *r, size_t row);

/* By trying every basis against the AEAD, which can take thousands of tries. */
bool rows_settle_by_trial(rows *r, size_t row);

/* From data blocks that were found some other way. */
bool rows_settle_from(rows *r, size_t row, const uint8_t *blocks);

/* Gets the file's bytes of a data row, in any of those ways. Where only l columns are present there
 * is nothing to compare, so the row is not settled. */
bool rows_read(rows *r, size_t row, uint8_t *plain);

/* Writes a row's data blocks: the true ones if it is settled, and otherwise those that the last
 * good columns imply. False if too few columns reach this row. */
bool rows_best_guess(rows *r, size_t row, uint8_t *blocks);

/* The columns that were received as far as this row. */
column_set rows_present(const rows *r, size_t row);

/* Copies some columns of a row out of the grid, with the pads off. */
void rows_gather(const rows *r, size_t row, column_set columns, uint8_t *blocks);

/* Decrypts a data row from the data columns in the grid, which are right if it is settled. */
bool rows_open(rows *r, size_t row, uint8_t *plain);

#endif
