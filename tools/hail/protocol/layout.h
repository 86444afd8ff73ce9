/* Where a file's bytes lie in its shares. docs/hail-format.md defines the terms. */
#ifndef HAIL_LAYOUT_H
#define HAIL_LAYOUT_H

#include "protocol/base.h"

enum {
    MAX_COLUMNS = 16,
    MIN_BLOCK_SIZE = 64,
    MAX_BLOCK_SIZE = 4096,
    /* With less, one lost sector of 4 KiB is more rows than the server code restores. */
    LEAST_CHOSEN_BLOCK_SIZE = 256,
    SMALL_SHARE_ROWS = 128,
    SYMBOL_SIZE = 8,
    TAG_SIZE = 16,
    HEADER_SIZE = 64,
    ID_SIZE = 16,
    KEY_SIZE = 32,
    STRIPE_DATA = 235,
    STRIPE_PARITY = 20,
    STRIPE_ROWS = STRIPE_DATA + STRIPE_PARITY,
    /* Stripes in a segment, summed over its data columns and over all its columns. A stripe of one
     * column is 1 MiB, so these bound the memory for every shape. */
    MAX_DATA_STRIPES = 64,
    MAX_STORED_STRIPES = 96,
    MAX_SEGMENT_ROWS = MAX_STORED_STRIPES / 2 * STRIPE_ROWS
};

#define MAX_LENGTH (UINT64_C(1) << 60)
#define MAX_OFFSET (UINT64_C(1) << 62)

typedef struct shape {
    unsigned columns, data_columns;
    size_t block_size;
    size_t stripes; /* in a full segment */
} shape;

typedef struct segment {
    uint64_t number, first_row;
    size_t length; /* bytes of the file */
    size_t data_rows, stripes, rows;
} segment;

bool block_size_is_valid(uint64_t size);
bool shape_is_valid(const shape *s);

/* With the longest segments that are allowed. */
shape shape_for(unsigned columns, unsigned data_columns, size_t block_size);

/* A file shorter than the limit gets a smaller block than the greatest: the least that keeps a
 * share within the rows that an audit samples by default. The shape's own block does not matter. */
size_t small_file_limit(const shape *s);
size_t block_size_for(const shape *s, uint64_t length);

/* Bytes of the file in a full row, and in a full segment. */
size_t row_capacity(const shape *s);
size_t segment_capacity(const shape *s);

size_t full_segment_rows(const shape *s);

/* `remaining` counts the file's bytes from this segment on. */
segment segment_with(const shape *s, uint64_t number, uint64_t remaining);
segment segment_of_file(const shape *s, uint64_t length, uint64_t number);

/* Bytes of the file in one of a segment's data rows. */
size_t row_length(const shape *s, const segment *g, size_t row);

uint64_t segment_count(const shape *s, uint64_t length);
uint64_t row_count(const shape *s, uint64_t length);
uint64_t row_offset(size_t block_size, uint64_t row);
uint64_t share_size(const shape *s, uint64_t length);

/* The length of the shortest file that has this many rows. False if no file has. */
bool least_length(const shape *s, uint64_t rows, uint64_t *length);

#endif
