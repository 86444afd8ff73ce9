/* The transform of subspaces.h on rows, with the regions' way in and out. It goes depth first, so
 * every run that fits a cache is finished there. It skips the runs that have no listed point. */
#ifndef GF2N_FFT_TRANSFORM_H
#define GF2N_FFT_TRANSFORM_H

#include "fft/rows.h"
#include "fft/subspaces.h"

/* Where the strip of a listed point lies: the i-th of its list. */
typedef uint8_t *gf2n_strip_finder(const void *context, size_t i, size_t point);

typedef enum gf2n_output_mode { GF2N_SET, GF2N_ADD, GF2N_COMPARE } gf2n_output_mode;

/* One side of a transform. Its points are taken in order, over any number of cosets. */
typedef struct gf2n_side {
    gf2n_point_list points;
    size_t next;
    const uint8_t *weights; /* for each point, what its strip is multiplied by; or NULL */
    gf2n_strip_finder *find;
    gf2n_output_mode mode;
} gf2n_side;

/* The work on one strip. */
typedef struct gf2n_transform {
    const gf2n_subspaces *subspaces;
    const gf2n_rows *rows;
    const void *context;
    size_t length, width; /* of a strip, and of a row */
    uint8_t *spare;       /* room for one strip */
    /* Each level's latest twiddle, and its point. The next differs in few bits. Both start at 0. */
    symbol twiddles[GF2N_MAX_POINT_BITS];
    size_t twiddle_points[GF2N_MAX_POINT_BITS];
    uint8_t difference; /* gathers the bits in which compared outputs differ */
} gf2n_transform;

/* Sets 2^levels rows to the coefficients of the polynomial that has the sources' values on the
 * coset at `first`, and is zero on the rest of it. */
void gf2n_interpolate(gf2n_transform *t, gf2n_side *sources, uint8_t *rows, size_t first,
                      unsigned levels);

/* Evaluates such a polynomial at the outputs in a coset. That uses up its rows. */
void gf2n_evaluate(gf2n_transform *t, gf2n_side *outputs, uint8_t *rows, size_t first,
                   unsigned levels);

/* Adds its derivative to other rows. */
void gf2n_add_derivative(const gf2n_transform *t, uint8_t *sum, const uint8_t *rows,
                         unsigned levels);

/* Takes a row to a strip, in the given way. */
void gf2n_put_row(gf2n_transform *t, uint8_t *strip, const uint8_t *row, gf2n_output_mode mode);

#endif
