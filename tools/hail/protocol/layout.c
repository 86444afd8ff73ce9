#include "protocol/layout.h"

static size_t most_stripes(unsigned columns, unsigned data_columns) {
    return LESSER(MAX_DATA_STRIPES / data_columns, MAX_STORED_STRIPES / columns);
}

bool block_size_is_valid(uint64_t size) {
    return size >= MIN_BLOCK_SIZE && size <= MAX_BLOCK_SIZE && (size & (size - 1)) == 0;
}

bool shape_is_valid(const shape *s) {
    return s->data_columns >= 1 && s->data_columns < s->columns && s->columns <= MAX_COLUMNS &&
           block_size_is_valid(s->block_size) && s->stripes >= 1 &&
           s->stripes <= most_stripes(s->columns, s->data_columns);
}

shape shape_for(unsigned columns, unsigned data_columns, size_t block_size) {
    return (shape){columns, data_columns, block_size, most_stripes(columns, data_columns)};
}

static size_t small_capacity(const shape *s, size_t block_size) {
    return (SMALL_SHARE_ROWS - STRIPE_PARITY) * (s->data_columns * block_size - TAG_SIZE);
}

size_t small_file_limit(const shape *s) {
    return small_capacity(s, MAX_BLOCK_SIZE / 2);
}

size_t block_size_for(const shape *s, uint64_t length) {
    size_t size = LEAST_CHOSEN_BLOCK_SIZE;
    while (size < MAX_BLOCK_SIZE && length >= small_capacity(s, size))
        size *= 2;
    return size;
}

size_t row_capacity(const shape *s) {
    return s->data_columns * s->block_size - TAG_SIZE;
}

size_t segment_capacity(const shape *s) {
    return s->stripes * STRIPE_DATA * row_capacity(s);
}

size_t full_segment_rows(const shape *s) {
    return s->stripes * STRIPE_ROWS;
}

segment segment_with(const shape *s, uint64_t number, uint64_t remaining) {
    segment g = {.number = number, .first_row = number * full_segment_rows(s)};
    g.length = (size_t)LESSER(remaining, segment_capacity(s));
    g.data_rows = LESSER(g.length / row_capacity(s) + 1, s->stripes * STRIPE_DATA);
    g.stripes = (g.data_rows + STRIPE_DATA - 1) / STRIPE_DATA;
    g.rows = g.data_rows + g.stripes * STRIPE_PARITY;
    return g;
}

segment segment_of_file(const shape *s, uint64_t length, uint64_t number) {
    return segment_with(s, number, length - number * segment_capacity(s));
}

size_t row_length(const shape *s, const segment *g, size_t row) {
    return LESSER(row_capacity(s), g->length - row * row_capacity(s));
}

uint64_t segment_count(const shape *s, uint64_t length) {
    return length / segment_capacity(s) + 1;
}

uint64_t row_count(const shape *s, uint64_t length) {
    const segment last = segment_of_file(s, length, segment_count(s, length) - 1);
    return last.first_row + last.rows;
}

uint64_t row_offset(size_t block_size, uint64_t row) {
    return HEADER_SIZE + row * block_size;
}

uint64_t share_size(const shape *s, uint64_t length) {
    return row_offset(s->block_size, row_count(s, length));
}

bool least_length(const shape *s, uint64_t rows, uint64_t *length) {
    const uint64_t stripes = rows / STRIPE_ROWS + (rows % STRIPE_ROWS != 0);
    if (rows <= stripes * STRIPE_PARITY)
        return false;
    const uint64_t full_rows = rows - stripes * STRIPE_PARITY - 1;
    if (full_rows >= MAX_LENGTH / row_capacity(s))
        return false;
    *length = full_rows * row_capacity(s);
    return row_count(s, *length) == rows;
}
