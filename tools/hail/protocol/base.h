/* Byte order, sets of columns and allocation. */
#ifndef HAIL_BASE_H
#define HAIL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <gf2n/gf2n.h>

#define LESSER(a, b) ((a) < (b) ? (a) : (b))

typedef enum {
    STATUS_DONE = 0,
    STATUS_DAMAGED = 1, /* but recoverable, as far as is known */
    STATUS_FAILED = 2,  /* bad usage, bad input, or something could not be written */
    STATUS_LOST = 3
} exit_status;

static inline uint64_t load_le(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static inline void store_le(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++, value >>= 8)
        bytes[i] = (uint8_t)value;
}

typedef uint32_t column_set; /* bit j stands for column j */

static inline column_set only_column(unsigned column) {
    return (column_set)1 << column;
}

static inline column_set columns_below(unsigned count) {
    return only_column(count) - 1;
}

static inline bool has_column(column_set set, unsigned column) {
    return (set & only_column(column)) != 0;
}

static inline unsigned count_columns(column_set set) {
    return (unsigned)__builtin_popcount(set);
}

/* The `count` lowest members of a set, or all of them if it has fewer. */
column_set lowest_columns(column_set set, unsigned count);

/* The subset of `size` members that comes after `subset`. Start from 0; 0 is also the end. */
column_set next_subset(column_set set, unsigned size, column_set subset);

/* In constant time. */
bool blocks_equal(const uint8_t *a, const uint8_t *b, size_t size);

/* These end the program if memory runs out, which is as safe as a crash and could otherwise be
 * mistaken for damage. The memory is zeroed. */
void *allocate(size_t size);
void require(gf2n_status status);

void wipe_and_free(void *memory, size_t size);

#endif
