/* The server code's hidden stripes: which of a segment's rows belong together. */
#ifndef HAIL_STRIPES_H
#define HAIL_STRIPES_H

#include "protocol/keys.h"

typedef struct striping {
    segment segment;
    uint16_t order[MAX_SEGMENT_ROWS]; /* the shuffle of the data rows, then of the server rows */
    gf2n_erasure *code;               /* for the size of stripe that was last asked for */
} striping;

typedef struct stripe {
    size_t data_rows, rows;
    size_t row[STRIPE_ROWS];  /* within the segment: the data rows, then the server rows */
    const gf2n_erasure *code; /* lasts until the next striping_get */
} stripe;

/* A striping starts zeroed, and may be arranged for one segment after another. */
void striping_arrange(striping *s, const keys *k, const segment *g);
void striping_get(striping *s, size_t index, stripe *out);
void striping_close(striping *s);

#endif
