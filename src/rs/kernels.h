/* What an instruction set supplies for Reed-Solomon blocks. All of it takes variable time. */
#ifndef GF2N_RS_KERNELS_H
#define GF2N_RS_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GF2N_RS_ORDER = 255, /* of x, and so the length of a full block */
    GF2N_RS_ROOM = 256,  /* a full block, rounded up to whole vectors */
    GF2N_RS_LOG_OF_ZERO = 3 * GF2N_RS_ORDER,
    GF2N_RS_ALIGNMENT = 64
};

/* A field of degree 8 whose x is primitive. */
typedef struct gf2n_rs_field {
    unsigned modulus;
    const void *multipliers; /* for each element, the kernels' form of multiplication by it */
    /* The powers of x go on for any sum of three logarithms. The logarithm of 0 points past those,
     * to zeros, so a product needs no test. */
    uint16_t log[256];
    uint8_t power[2 * GF2N_RS_LOG_OF_ZERO + 1];
} gf2n_rs_field;

/* A constant matrix, in the form that prepare_row gives. */
typedef struct gf2n_rs_matrix {
    uint8_t *rows; /* aligned */
    size_t row_size;
} gf2n_rs_matrix;

/* The sum of factors[i] times row first_row + i, for i = 0, step, 2 step and so on below end. */
typedef struct gf2n_row_sum {
    const gf2n_rs_matrix *matrix;
    size_t first_row;
    const uint8_t *factors;
    size_t end, step;
    size_t columns; /* how many are wanted, from the first */
} gf2n_row_sum;

/* The locator has a root for each wrong or erased byte. The evaluator is its product with the
 * syndromes, and has a lower degree. Both start with their constant term. */
typedef struct gf2n_key_solution {
    size_t degree;       /* that the locator must have, if it is to account for the syndromes */
    size_t evaluator_at; /* the locator is at 0 */
    uint8_t coefficients[2 * GF2N_RS_ROOM];
} gf2n_key_solution;

/* Arrays of sums and values have GF2N_RS_ROOM bytes, of which the unwanted ones hold anything. */
typedef struct gf2n_rs_kernels {
    unsigned needs; /* CPU features */

    size_t multipliers_size;
    void (*prepare_multipliers)(void *multipliers, unsigned modulus);
    size_t (*row_size)(size_t columns);
    /* Into row_size zeroed bytes. */
    void (*prepare_row)(uint8_t *row, const uint8_t *elements, size_t columns);

    void (*sum_rows)(const gf2n_rs_field *field, uint8_t *sum, const gf2n_row_sum *job);
    /* `erased` holds the locations of at most `parity` erasures. Returns false if the syndromes
     * call for more errors than the rest of the parity can mend. */
    bool (*solve_key_equation)(const gf2n_rs_field *field, gf2n_key_solution *solution,
                               const uint8_t *syndromes, size_t parity, const uint8_t *erased,
                               size_t erasure_count);
    /* Lists the indices below count at which a and b agree, ascending, and returns their number. */
    size_t (*find_equal)(uint8_t *indices, const uint8_t *a, const uint8_t *b, size_t count);
} gf2n_rs_kernels;

#endif
