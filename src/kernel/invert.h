/* Itoh-Tsujii inversion.
 *
 * 1/a = a^(2^n - 2) is the square of a^(2^(n-1) - 1). An addition chain for n - 1 reaches that in
 * about log2(n) multiplications, with runs of squarings between them. Unlike Euclid's algorithm it
 * has no branches, and it sends 0 to 0. A run of squarings is a linear map, so where timing may
 * vary one pass through a table can replace it.
 */
#ifndef GF2N_KERNEL_INVERT_H
#define GF2N_KERNEL_INVERT_H

#include "kernel/arithmetic.h"
#include "kernel/linear_map.h"

/* A small field's steps are so short that the loop around them would show. */
#if GF2N_WORDS == 1
#define FOR_EACH_STEP GF2N_UNROLLED_FOR
#else
#define FOR_EACH_STEP for
#endif

/* The multi-squaring tables of a chain, one after another. */
typedef struct squaring_tables {
    uint64_t *words;
    unsigned digit_bits;
} squaring_tables;

GF2N_INLINE uint64_t *squaring_table(const gf2n_spec *spec, squaring_tables tables, int index) {
    return tables.words + (size_t)index * LINEAR_TABLE_WORDS(spec->degree, tables.digit_bits);
}

GF2N_INLINE void square_repeatedly(const gf2n_spec *spec, word *a, unsigned times) {
    for (unsigned i = 0; i < times; i++)
        block_sqr(spec, a, a, FOR_LATENCY);
}

/* Works on the first lane alone if it is given tables. The result may be the operand. */
GF2N_INLINE void invert_by_chain(const gf2n_spec *spec, word *r, const word *a,
                                 const gf2n_chain *chain, squaring_tables tables) {
    word powers[GF2N_MAX_CHAIN_STEPS][GF2N_WORDS];
    word latest[GF2N_WORDS];
    block_copy(spec, latest, a);
    FOR_EACH_STEP (unsigned i = 0; i < chain->step_count; i++) {
        const gf2n_chain_step step = chain->steps[i];
        block_copy(spec, powers[i], latest);
        if (step.raised != i)
            block_copy(spec, latest, powers[step.raised]);
        if (tables.words != NULL && step.table >= 0) {
            uint64_t before[GF2N_WORDS];
            uint64_t after[GF2N_WORDS];
            block_lane_to_words(spec, before, latest, 0);
            linear_table_apply(spec, after, squaring_table(spec, tables, step.table),
                               tables.digit_bits, before);
            block_from_words(spec, latest, after);
        } else {
            square_repeatedly(spec, latest, step.squarings);
        }
        block_mul(spec, latest, latest, powers[step.factor], FOR_LATENCY);
    }
    block_sqr(spec, r, latest, FOR_LATENCY);
}

/* In constant time. */
GF2N_INLINE void block_inv(const gf2n_spec *spec, word *r, const word *a) {
    invert_by_chain(spec, r, a, &spec->chain, (squaring_tables){NULL, 0});
}

/* Fills the zeroed tables of the spec's tabled chain. Squaring k times sends x^i to g^i, where g
 * is x squared k times, so each column is the one before it times g. */
GF2N_INLINE void build_squaring_tables(const gf2n_spec *spec, squaring_tables tables) {
    int built = 0;
    for (unsigned i = 0; i < spec->tabled_chain.step_count; i++) {
        const gf2n_chain_step step = spec->tabled_chain.steps[i];
        if (step.table != built) /* tables are numbered in the order of their first use */
            continue;
        word g[GF2N_WORDS] = {word_from(2)};
        word power[GF2N_WORDS] = {word_from(1)};
        square_repeatedly(spec, g, step.squarings);
        for (unsigned bit = 0; bit < spec->degree; bit++) {
            uint64_t column[GF2N_WORDS];
            block_lane_to_words(spec, column, power, 0);
            linear_table_enter(spec, squaring_table(spec, tables, built), tables.digit_bits, bit,
                               column);
            block_mul(spec, power, power, g, FOR_LATENCY);
        }
        built++;
    }
}

#endif
