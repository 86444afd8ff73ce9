/* The description of a field that is made at run time: a gf2n_spec, and what the run-time backends
 * need beyond it. It is one allocation, which the handle owns as its `tables`. */
#ifndef GF2N_CORE_RUN_TIME_SPEC_H
#define GF2N_CORE_RUN_TIME_SPEC_H

#include "core/ops.h"

enum { GF2N_MAX_SHIFTED_TERMS = 16 };

/* A polynomial between margins of zeros, so that a vector may be loaded from any of its words. */
typedef struct gf2n_margined {
    uint64_t before[GF2N_MAX_LANES], words[GF2N_MAX_WORDS], after[GF2N_MAX_LANES];
} gf2n_margined;

/* What a gf2n_constant points to. */
typedef struct gf2n_constant_storage {
    gf2n_margined value;
    uint16_t terms[GF2N_MAX_SHIFTED_TERMS];
} gf2n_constant_storage;

typedef struct gf2n_polynomial_basis {
    gf2n_spec spec;
    /* reciprocal_tail times x^(64w - n), so that Barrett's quotient starts at a word. */
    gf2n_constant raised_reciprocal;
    uint64_t element_mask[GF2N_MAX_WORDS]; /* n ones */

    /* For MONTGOMERY, where R = x^(64w). */
    uint64_t low_words[GF2N_MAX_WORDS]; /* f modulo R */
    uint64_t low_word_inverse;          /* of f, modulo x^64 */
    uint64_t r_squared[GF2N_MAX_WORDS];

    /* What the members above point to. */
    gf2n_constant_storage tail, reciprocal, raised;
    uint64_t default_modulus[GF2N_MAX_WORDS], trace_mask[GF2N_MAX_WORDS], sqrt_x[GF2N_MAX_WORDS];
    char text[];
} gf2n_polynomial_basis;

typedef struct gf2n_normal_basis {
    gf2n_spec spec;
    /* For AUTO and the Toeplitz methods: the network of normal/benes.h, set to take bit i to bit
     * e - 1, where e is whichever of 2^i and -2^i, modulo 2m + 1, is at most m. */
    unsigned benes_words;
    const uint64_t *switches;
    /* For Reyhani-Masoleh's: the columns of the two ones in rows 1 to m/2 of the matrix M_0. */
    const uint16_t *columns;
    uint64_t storage[]; /* what all the pointers point to */
} gf2n_normal_basis;

/* spec->words, in a form that tells the compiler its range. */
static inline size_t word_count(const gf2n_spec *spec) {
    return 1 + (spec->words - 1) % GF2N_MAX_WORDS;
}

static inline const gf2n_polynomial_basis *polynomial_basis_of(const gf2n_field *f) {
    return f->tables;
}

static inline const gf2n_normal_basis *normal_basis_of(const gf2n_field *f) {
    return f->tables;
}

#endif
