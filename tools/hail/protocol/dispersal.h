/* The dispersal code, across one row. A row here is one block from each column, side by side, with
 * the pads off. A basis is a set of as many columns as carry data. */
#ifndef HAIL_DISPERSAL_H
#define HAIL_DISPERSAL_H

#include "protocol/layout.h"

enum { REMEMBERED_INVERSES = 1 << 14 };

typedef struct inverse {
    gf2n64_t of, is;
} inverse;

typedef struct dispersal {
    shape shape;
    uint8_t matrix[MAX_COLUMNS * MAX_COLUMNS * SYMBOL_SIZE]; /* a row for each parity column */
    gf2n_erasure *code;
    column_set trusted; /* those that were right in the last row that could be judged */
    column_set planned; /* the basis that `plan` starts from */
    gf2n_erasure_plan *plan;
    column_set proven;    /* the last set of l + 1 whose agreement was found to be evidence */
    struct check *checks; /* one for each set of l + 1 columns, from the first search on */
    size_t check_count;
    inverse *inverses; /* from the first trial on */
} dispersal;

/* One secret point for each parity column. */
void dispersal_open(dispersal *d, const shape *s, const gf2n64_t *points);
void dispersal_close(dispersal *d);

/* Writes the parity blocks. */
void dispersal_encode(const dispersal *d, uint8_t *row);

/* The basis to try first. It is too small if too few columns are present. */
column_set dispersal_likely_basis(const dispersal *d, column_set present);

/* Writes the whole row that the basis implies. False if the basis is too small or singular. */
bool dispersal_solve(dispersal *d, column_set basis, const uint8_t *received, uint8_t *solved);

/* The present columns in which two rows are the same. */
column_set dispersal_agreement(const dispersal *d, column_set present, const uint8_t *a,
                               const uint8_t *b);

/* A basis that one more present column agrees with, or 0. */
column_set dispersal_search(dispersal *d, column_set present, const uint8_t *received);

/* Solves the row on the evidence of l + 1 columns. Returns all that agree with it, or 0. */
column_set dispersal_decode(dispersal *d, column_set present, const uint8_t *received,
                            uint8_t *solved);

#endif
