/* A Reed-Solomon code, and the stages of decoding one of its blocks.
 *
 * A block is a polynomial in z. The byte at position p of n is the coefficient of z^d, where
 * d = n - 1 - p, and its location is X = x^(step * d). Errors of value Y give the syndromes
 *
 *     S_i = sum of Y X^(first_root + i),    i < parity.
 */
#ifndef GF2N_RS_CODE_H
#define GF2N_RS_CODE_H

#include <gf2n/rs.h>

#include "rs/kernels.h"

/* The multipliers and the matrices follow it in one allocation. */
struct gf2n_rs {
    const gf2n_rs_kernels *kernels;
    size_t parity;
    gf2n_rs_matrix to_parity;    /* row p: the parity of a full block with a 1 at position p */
    gf2n_rs_matrix to_syndromes; /* row p: the syndromes of a 1 at position p of the parity */
    gf2n_rs_matrix to_values;    /* row k, column d: X^-k */
    gf2n_rs_field field;
    uint8_t location[GF2N_RS_ORDER];   /* for each d: X */
    uint8_t weight_log[GF2N_RS_ORDER]; /* for each d: the logarithm of X^-first_root */
    /* Where a block's bytes are not its elements: the linear maps between them. */
    bool has_dual_basis;
    uint8_t to_byte[256], to_element[256];
};

/* Writes the parity of the block's message, into GF2N_RS_ROOM bytes. */
void gf2n_rs_parity(const gf2n_rs *rs, uint8_t *parity, const uint8_t *block, size_t length);

/* What each stage leaves for the next. */
typedef struct gf2n_rs_decoding {
    uint8_t syndromes[GF2N_RS_ROOM];
    uint8_t odd_values[GF2N_RS_ROOM]; /* for each d: the sum of the locator's odd terms at 1 / X */
    uint8_t roots[GF2N_RS_ROOM];      /* the d of each root, ascending */
    uint8_t errors[GF2N_RS_ROOM];     /* the Y of each root */
    gf2n_key_solution key;
} gf2n_rs_decoding;

/* Returns false for a codeword, and then sets nothing. */
bool gf2n_rs_find_syndromes(const gf2n_rs *rs, gf2n_rs_decoding *d, const uint8_t *block,
                            size_t length);

/* These two return false if no codeword is near enough. The erasures are distinct positions of the
 * block, and at most `parity`. */
bool gf2n_rs_find_locator(const gf2n_rs *rs, gf2n_rs_decoding *d, size_t length,
                          const uint8_t *erasures, size_t erasure_count);
bool gf2n_rs_find_roots(const gf2n_rs *rs, gf2n_rs_decoding *d, size_t length);

void gf2n_rs_find_errors(const gf2n_rs *rs, gf2n_rs_decoding *d);

#endif
