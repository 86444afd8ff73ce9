/* Arithmetic on rows. A row is a strip of one region, in the form that is quickest to multiply.
 * Rows lie end to end, so a butterfly on two runs of them is one loop with one coefficient.
 *
 * Coefficients are public. The time does not depend on what the rows hold.
 */
#ifndef GF2N_FFT_ROWS_H
#define GF2N_FFT_ROWS_H

#include "base/pool.h"
#include "core/symbol.h"
#include "region/kernel.h"

typedef struct gf2n_rows gf2n_rows;

/* The lowest quad of a transform, with the strips that its four rows come from or go to. */
typedef struct gf2n_leaf {
    uint8_t *strips[4];       /* NULL for a point that is not listed */
    const uint8_t *coming[4]; /* other strips, to ask for meanwhile */
    symbol twiddles[3], weights[4];
    bool is_weighed, add;
} gf2n_leaf;

/* The most runs that one mix takes, on either side. */
enum { GF2N_MOST_MIXED = 4 };

/* Every size of rows is a multiple of the step. */
typedef struct gf2n_row_ops {
    size_t step;             /* 0 if these ops do not exist */
    size_t coefficient_size; /* once prepared */

    /* From and to `length` bytes of a region. The rest of the row's last step is padding. */
    void (*load)(const gf2n_rows *r, uint8_t *row, const uint8_t *region, size_t length);
    void (*store)(const gf2n_rows *r, uint8_t *region, const uint8_t *row, size_t length);
    /* dst = c * a, or dst += that. dst may be a. */
    void (*scale)(const gf2n_rows *r, uint8_t *dst, symbol c, const uint8_t *a, size_t size,
                  bool add);
    /* The butterfly on two runs, each of `size` bytes, or its inverse. */
    void (*pair)(const gf2n_rows *r, uint8_t *runs, size_t size, symbol w, bool is_inverse);
    /* Those of core/quad.h, on four runs. */
    void (*quad)(const gf2n_rows *r, uint8_t *runs, size_t size, const symbol w[3],
                 bool is_inverse);

    /* The next three spare passes over the rows, and are NULL where products take all the time.
     * Load, weigh and an inverse quad; and a quad, weigh and store. The strips are whole steps. */
    void (*enter)(const gf2n_rows *r, uint8_t *rows, size_t width, const gf2n_leaf *leaf);
    void (*leave)(const gf2n_rows *r, uint8_t *rows, size_t width, const gf2n_leaf *leaf);
    /* dst = factors * a, or dst += that, for runs of an even number of steps. dst may be a. */
    void (*mix)(const gf2n_rows *r, uint8_t *dst, gf2n_tile factors, const uint8_t *a, size_t size,
                bool add);

    /* From the images of every bit of an element, one after another. */
    void (*prepare)(void *prepared, const uint8_t *images);
} gf2n_row_ops;

/* What an instruction set supplies: rows of byte planes. */
typedef struct gf2n_plane_rows {
    unsigned needs;
    gf2n_row_ops packed[3]; /* by half the element's size */
    gf2n_row_ops leopard;
} gf2n_plane_rows;

/* In Leopard's regions, each 64 bytes hold the low bytes of 32 elements, and then the high bytes.
 */
enum { GF2N_LEOPARD_BLOCK = 64 };

struct gf2n_rows {
    const gf2n_field *field;
    const gf2n_row_ops *ops;
    size_t step;
    symbol one;
    /* Preparing is linear, so a prepared coefficient is a sum of these: 16 for each of its nibbles.
     * No transform, however long, needs a table of its twiddles. NULL for packed rows. */
    const uint8_t *by_nibble;
};

/* A basis of GF(2^16) over GF(2), and the coordinates in it of 1, x, x^2 and so on. */
typedef struct gf2n_basis_16 {
    uint16_t elements[16], coordinates[16];
} gf2n_basis_16;

static inline uint16_t sum_of_chosen(const uint16_t terms[16], uint64_t chosen) {
    uint16_t sum = 0;
    for (unsigned bit = 0; bit < 16; bit++)
        sum ^= chosen >> bit & 1 ? terms[bit] : 0;
    return sum;
}

/* Whether a field's rows are byte planes. The others are packed, and go through its array calls. */
bool gf2n_has_plane_rows(const gf2n_field *f);

/* Whether they have the mix op. */
bool gf2n_rows_can_mix(const gf2n_field *f);

/* With a basis, regions are in Leopard's layout and hold coordinates in that basis. Returns false
 * if there is no memory. */
bool gf2n_rows_init(gf2n_rows *r, gf2n_pool *pool, const gf2n_field *f,
                    const gf2n_basis_16 *leopard);

static inline size_t row_width(const gf2n_rows *r, size_t length) {
    return (length + r->step - 1) / r->step * r->step;
}

/* The scale op, less the product where c is 1. Addition is the same in every form. */
static inline void scale_rows(const gf2n_rows *r, uint8_t *dst, symbol c, const uint8_t *a,
                              size_t size, bool add) {
    if (!symbols_equal(c, r->one))
        r->ops->scale(r, dst, c, a, size, add);
    else if (add)
        gf2n_add(r->field, dst, dst, a, size / r->field->element_size);
    else if (dst != a)
        memcpy(dst, a, size);
}

#endif
