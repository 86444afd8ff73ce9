/* From what the providers sent of a segment, to the file's bytes and the true shares. */
#ifndef HAIL_RECOVER_H
#define HAIL_RECOVER_H

#include "protocol/codec.h"

/* Takes the file's bytes in order, each after the AEAD has accepted it. */
typedef struct sink {
    void (*write)(void *context, const uint8_t *bytes, size_t size);
    void *context;
    uint64_t next_row; /* starts at 0. It lets a segment be tried again without repeating bytes. */
} sink;

/* These add the columns that they find wrong to the grid's `damaged`, and return false if the
 * segment cannot be recovered from this grid. */

bool recover_content(codec *c, grid *g, sink *out);

/* Without the server code, so it stops at the first row that has fewer than l good columns, and
 * does not look at the server rows. */
bool recover_row_by_row(codec *c, grid *g, sink *out);

/* Leaves every column of the grid as `put` made it. Each byte has been regenerated from rows that
 * the AEAD accepted: a provider's own bytes, encoded again under the same pad, would give away a
 * point. */
bool recover_shares(codec *c, grid *g);

#endif
