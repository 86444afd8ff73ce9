/* GF(2^n) as the polynomials of m = n/k coefficients in GF(2^k), modulo a monic p of degree m.
 * Whoever includes this defines GF2N_DEGREE and GF2N_BASE_BITS, and first includes one of the
 * headers that subfield.h names. */
#ifndef GF2N_PAPERS_TOWER_H
#define GF2N_PAPERS_TOWER_H

#include "papers/subfield.h"

enum { TOWER_LENGTH = GF2N_DEGREE / GF2N_BASE_BITS, COEFFICIENTS_PER_WORD = 64 / GF2N_BASE_BITS };

GF2N_INLINE size_t tower_coefficient(const uint64_t *a, unsigned i) {
    return (subfield_value)(a[i / COEFFICIENTS_PER_WORD] >>
                            i % COEFFICIENTS_PER_WORD * GF2N_BASE_BITS);
}

GF2N_INLINE void tower_pack(const gf2n_spec *spec, uint64_t *r, const size_t *coefficients) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        r[i] = 0;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < TOWER_LENGTH; i++)
        r[i / COEFFICIENTS_PER_WORD] |= (uint64_t)coefficients[i]
                                        << i % COEFFICIENTS_PER_WORD * GF2N_BASE_BITS;
}

/* An operand, as the row of each coefficient. */
typedef struct tower_rows {
    const subfield_value *rows[TOWER_LENGTH];
} tower_rows;

GF2N_INLINE void tower_find_rows(const subfield_tables *t, tower_rows *r, const uint64_t *a) {
    GF2N_UNROLLED_FOR (unsigned i = 0; i < TOWER_LENGTH; i++)
        r->rows[i] = subfield_row(t, tower_coefficient(a, i));
}

/* For a constant c this compiles to one case: 0 costs nothing, and 1 and x need no look-up. */
GF2N_INLINE size_t subfield_times_constant(const gf2n_spec *spec, const subfield_tables *t,
                                           size_t a, size_t c) {
    if (c == 2)
        return subfield_times_x((uint32_t)a, spec->tower.base_modulus);
    return c < 2 ? c * a : subfield_row(t, c)[subfield_column(t, a)];
}

/* Reduces 2m - 1 coefficients to m, from the top down. */
GF2N_INLINE void tower_reduce(const gf2n_spec *spec, const subfield_tables *t, size_t *c) {
    GF2N_UNROLLED_FOR (unsigned done = 0; done < TOWER_LENGTH - 1; done++) {
        const unsigned shift = TOWER_LENGTH - 2 - done;
        const size_t top = c[TOWER_LENGTH + shift];
        GF2N_UNROLLED_FOR (unsigned e = 0; e < TOWER_LENGTH; e++)
            c[shift + e] ^= subfield_times_constant(spec, t, top, spec->tower.coefficients[e]);
    }
}

/* The schoolbook product. The result may be b. */
GF2N_INLINE void tower_mul(const gf2n_spec *spec, const subfield_tables *t, uint64_t *r,
                           const tower_rows *a, const uint64_t *b) {
    size_t c[2 * TOWER_LENGTH - 1] = {0};
    GF2N_UNROLLED_FOR (unsigned j = 0; j < TOWER_LENGTH; j++) {
        const size_t column = subfield_column(t, tower_coefficient(b, j));
        GF2N_UNROLLED_FOR (unsigned i = 0; i < TOWER_LENGTH; i++)
            c[i + j] = (size_t)word_barrier(c[i + j] ^ a->rows[i][column]);
    }
    tower_reduce(spec, t, c);
    tower_pack(spec, r, c);
}

/* A step of Euclid's algorithm: remainder = cofactor * a modulo p. The cofactor has room for the
 * zeros that tower_divide_step adds above its degree. */
typedef struct tower_relation {
    subfield_value remainder[TOWER_LENGTH + 1];
    subfield_value cofactor[2 * TOWER_LENGTH];
} tower_relation;

/* Subtracts multiples of `by`, whose remainder has this degree, until that of r is lower. The
 * cofactor of `by` has at most m - degree coefficients, so each multiple takes m products. */
GF2N_INLINE void tower_divide_step(const subfield_tables *t, tower_relation *r, unsigned r_degree,
                                   const tower_relation *by, unsigned degree) {
    size_t columns[TOWER_LENGTH];
    GF2N_UNROLLED_FOR (unsigned i = 0; i < TOWER_LENGTH; i++)
        columns[i] = subfield_column(t, i < degree ? by->remainder[i] : by->cofactor[i - degree]);
    for (size_t top = r_degree; top >= degree; top--) {
        const size_t shift = top - degree;
        const subfield_value *row =
            subfield_row(t, subfield_div(t, r->remainder[top], by->remainder[degree]));
        GF2N_UNROLLED_FOR (unsigned i = 0; i < TOWER_LENGTH; i++) {
            if (i < degree)
                r->remainder[shift + i] ^= row[columns[i]];
            else
                r->cofactor[shift + i - degree] ^= row[columns[i]];
        }
    }
}

/* a = 1/a by the extended Euclidean algorithm over the base field, for a other than 0. The loop
 * runs over the degrees that a remainder can have, so that each step has a constant length. */
GF2N_INLINE void tower_invert(const gf2n_spec *spec, const subfield_tables *t, uint64_t *a) {
    tower_relation relations[2] = {{.remainder = {[TOWER_LENGTH] = 1}}, {.cofactor = {1}}};
    tower_relation *older = &relations[0];
    tower_relation *newer = &relations[1];
    GF2N_UNROLLED_FOR (unsigned i = 0; i < TOWER_LENGTH; i++) {
        older->remainder[i] = (subfield_value)spec->tower.coefficients[i];
        newer->remainder[i] = (subfield_value)tower_coefficient(a, i);
    }

    unsigned older_degree = TOWER_LENGTH;
    GF2N_UNROLLED_FOR (unsigned degree = TOWER_LENGTH - 1; degree > 0; degree--) {
        if (newer->remainder[degree] == 0)
            continue;
        tower_divide_step(t, older, older_degree, newer, degree);
        tower_relation *const newest = older;
        older = newer;
        newer = newest;
        older_degree = degree;
    }

    /* p is irreducible, so the last remainder is a constant other than 0. */
    const subfield_value *row = subfield_row(t, subfield_div(t, 1, newer->remainder[0]));
    size_t inverse[TOWER_LENGTH];
    GF2N_UNROLLED_FOR (unsigned i = 0; i < TOWER_LENGTH; i++)
        inverse[i] = row[subfield_column(t, newer->cofactor[i])];
    tower_pack(spec, a, inverse);
}

#endif
