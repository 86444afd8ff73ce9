/* Itoh-Tsujii inversion.
 *
 * Over a subfield of q elements, r = a^(q + q^2 + ... + 2^n / q) makes r * a the norm of a, which
 * lies in the subfield. So 1/a is r over that norm. An addition chain reaches r in a few
 * multiplications, with runs of squarings between them, and it sends 0 to 0.
 *
 * With q = 2 the norm is 1, and nothing depends on the operand: that is the constant-time way.
 * Where timing may vary, a run of squarings is one pass through the table of a linear map, and
 * q = 256 shortens the chain for the price of looking up the norm's inverse.
 */
#ifndef GF2N_ARITH_INVERT_H
#define GF2N_ARITH_INVERT_H

#include "arith/arithmetic.h"
#include "arith/linear_table.h"

/* A small field's steps are so short that the loop around them would show. */
#if GF2N_WORDS == 1
#define FOR_EACH_STEP GF2N_UNROLLED_FOR
#else
#define FOR_EACH_STEP for
#endif

/* Both start zeroed. They serve the first lane alone. */
typedef struct inversion_tables {
    uint64_t *squarings; /* the tabled chain's tables, one after another */
    unsigned digit_bits;
    uint64_t (*subfield_inverses)[GF2N_WORDS]; /* 256 of them */
} inversion_tables;

GF2N_INLINE uint64_t *squaring_table(const gf2n_spec *spec, inversion_tables tables, int index) {
    return tables.squarings +
           word_barrier((size_t)index * LINEAR_TABLE_WORDS(spec->degree, tables.digit_bits));
}

GF2N_INLINE uint64_t *subfield_inverse(const gf2n_spec *spec, inversion_tables tables,
                                       const word *a) {
    const uint64_t low = word_lane(a[0], 0);
    return tables.subfield_inverses[(low ^ low >> spec->subfield.window) & 0xFF];
}

/* a = a^(2^squarings), through a table unless its index is negative. */
GF2N_INLINE void multi_square(const gf2n_spec *spec, word *a, unsigned squarings, int table,
                              inversion_tables tables) {
    if (tables.squarings == NULL || table < 0) {
        square_repeatedly(spec, a, squarings);
        return;
    }
    uint64_t words[GF2N_WORDS];
    block_lane_to_words(spec, words, a, 0);
    linear_table_apply(spec, words, squaring_table(spec, tables, table), tables.digit_bits, words);
    block_from_words(spec, a, words);
}

/* Raises a to the chain's last power, which lacks only a q-th power to be r. */
GF2N_INLINE void follow_chain(const gf2n_spec *spec, word *a, const gf2n_chain *chain,
                              inversion_tables tables) {
    word powers[GF2N_MAX_CHAIN_STEPS][GF2N_WORDS];
    FOR_EACH_STEP (unsigned i = 0; i < chain->step_count; i++) {
        const gf2n_chain_step step = chain->steps[i];
        block_copy(spec, powers[i], a);
        if (step.raised != i)
            block_copy(spec, a, powers[step.raised]);
        multi_square(spec, a, step.squarings, step.table, tables);
        block_mul(spec, a, a, powers[step.factor], FOR_LATENCY);
    }
}

/* r = r / (r * a), where r * a lies in the subfield. */
GF2N_INLINE void divide_by_norm(const gf2n_spec *spec, word *r, const word *a,
                                inversion_tables tables) {
    word norm[GF2N_WORDS];
    block_mul(spec, norm, r, a, FOR_LATENCY);
    block_from_words(spec, norm, subfield_inverse(spec, tables, norm));
    block_mul(spec, r, r, norm, FOR_THROUGHPUT);
}

GF2N_INLINE void invert_by_chain(const gf2n_spec *spec, word *a, const gf2n_chain *chain,
                                 inversion_tables tables) {
    word operand[GF2N_WORDS];
    block_copy(spec, operand, a);
    follow_chain(spec, a, chain, tables);
    if (chain->over_subfield) {
        multi_square(spec, a, 8, chain->last_table, tables);
        divide_by_norm(spec, a, operand, tables);
    } else {
        block_sqr(spec, a, a, FOR_LATENCY);
    }
}

/* In place, and in constant time. */
GF2N_INLINE void block_invert(const gf2n_spec *spec, word *a) {
    invert_by_chain(spec, a, &spec->chain, (inversion_tables){0});
}

/* Squaring k times sends x^i to g^i, where g is x squared k times, so each column of the map is the
 * one before it times g. */
GF2N_INLINE void build_squaring_table(const gf2n_spec *spec, uint64_t *table, unsigned digit_bits,
                                      unsigned squarings) {
    word g[GF2N_WORDS] = {word_from(2)};
    word power[GF2N_WORDS] = {word_from(1)};
    square_repeatedly(spec, g, squarings);
    for (unsigned bit = 0; bit < spec->degree; bit++) {
        uint64_t column[GF2N_WORDS];
        block_lane_to_words(spec, column, power, 0);
        linear_table_enter(spec, table, digit_bits, bit, column);
        block_mul(spec, power, power, g, FOR_LATENCY);
    }
}

/* Walks through the powers of the generator and of its inverse together. */
GF2N_INLINE void build_subfield_inverses(const gf2n_spec *spec, inversion_tables tables) {
    word factors[2][GF2N_WORDS];
    word powers[2][GF2N_WORDS] = {{word_from(1)}, {word_from(1)}};
    block_from_words(spec, factors[0], spec->subfield.generator);
    block_copy(spec, factors[1], factors[0]);
    block_invert(spec, factors[1]);
    for (unsigned i = 0; i < 255; i++) {
        block_lane_to_words(spec, subfield_inverse(spec, tables, powers[0]), powers[1], 0);
        for (unsigned side = 0; side < 2; side++)
            block_mul(spec, powers[side], powers[side], factors[side], FOR_LATENCY);
    }
}

#endif
