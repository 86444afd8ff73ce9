/* The description of a field: data alone, worked out by gf2n-gen. A polynomial over GF(2) is an
 * array of 64-bit words, low word first. */
#ifndef GF2N_CORE_SPEC_H
#define GF2N_CORE_SPEC_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/bytes.h"
#include "base/compiler.h"

enum {
    GF2N_MIN_DEGREE = 2,
    GF2N_MAX_DEGREE = 4096,
    GF2N_MAX_WORDS = GF2N_MAX_DEGREE / 64,
    GF2N_MAX_ELEMENT_SIZE = GF2N_MAX_DEGREE / 8,
    GF2N_MAX_CHAIN_STEPS = 32
};

/* Not _Static_assert, as gf2n-gen reads this as C++. */
static_assert(GF2N_MAX_WORDS == 64, "the files that serve every degree define GF2N_WORDS as this");

/* A public polynomial that elements are multiplied by. */
typedef struct gf2n_constant {
    const uint64_t *words; /* as many as an element has */
    unsigned bits;         /* its degree plus one */
    unsigned term_count;   /* 0 unless it has few enough terms to multiply by shifting */
    const uint16_t *terms; /* their exponents */
} gf2n_constant;

/* Itoh-Tsujii inversion over a subfield of q elements builds up powers P = a^((2^e - 1) / (q - 1))
 * from P[0] = a. Step i makes P[i + 1] = P[raised]^(2^squarings) * P[factor], where squarings is
 * the e of P[factor]. */
typedef struct gf2n_chain_step {
    uint8_t raised;
    uint8_t factor;
    uint16_t squarings;
    int8_t table; /* which multi-squaring table does the squarings, or -1 for none */
} gf2n_chain_step;

typedef struct gf2n_chain {
    unsigned step_count;
    const gf2n_chain_step *steps;
    bool over_subfield; /* q is 256, not 2 */
    int8_t last_table;  /* if so, the table that raises the last P to the power q, or -1 */
} gf2n_chain;

/* GF(2^8) inside the field. */
typedef struct gf2n_subfield {
    const uint64_t *generator;
    unsigned window; /* the low 8 bits plus the 8 from this one tell its elements apart */
} gf2n_subfield;

/* GF(2^n) as polynomials of `length` coefficients in GF(2^base_bits), modulo a monic polynomial.
 * Coefficient i of an element sits at bits base_bits * i and up. */
typedef struct gf2n_tower {
    unsigned base_bits;           /* 8 or 16; 0 in a spec that is not a tower's */
    uint32_t base_modulus;        /* with its leading term: 0x11D or 0x1100B */
    unsigned length;              /* n / base_bits */
    const uint16_t *coefficients; /* of the modulus, lowest first, without the leading 1 */
} gf2n_tower;

typedef struct gf2n_spec {
    unsigned degree;
    unsigned words;
    const char *modulus;             /* f, as text */
    const uint64_t *default_modulus; /* that of this degree over GF(2), less x^n */
    const uint64_t *trace_mask;      /* bit i is the trace of basis element i */
    /* A linear map, as the images of the n basis elements. It sends an a of trace 0 to the root of
     * z^2 + z = a with bit 0 clear, and any other a to something with bit 0 set. */
    const uint64_t *quadratic_roots;

    /* In a polynomial basis only. */
    gf2n_constant modulus_tail;    /* f - x^n */
    gf2n_constant reciprocal_tail; /* floor(x^2n / f) - x^n */
    gf2n_constant sqrt_x;
    gf2n_chain chain;                /* uses no tables */
    gf2n_chain tabled_chain;         /* for the _vartime functions */
    const uint16_t *table_squarings; /* how many each of its tables does */
    gf2n_subfield subfield;          /* if the tabled chain is over one */

    /* In a tower only. */
    gf2n_tower tower;
    const uint64_t *square_roots; /* a linear map, in the same form as quadratic_roots */
} gf2n_spec;

GF2N_INLINE unsigned words_for(unsigned bits) {
    return (bits + 63) / 64;
}

/* How many of a polynomial's bits lie in word i. */
GF2N_INLINE unsigned bits_in_word(unsigned bits, unsigned i) {
    return GF2N_MIN(bits - 64 * i, 64);
}

GF2N_INLINE size_t element_size(const gf2n_spec *spec) {
    return (spec->degree + 7) / 8;
}

/* The bits of an element's top word that lie below the degree. */
GF2N_INLINE uint64_t top_word_mask(const gf2n_spec *spec) {
    return UINT64_MAX >> (0 - spec->degree) % 64;
}

/* One packed element to words, without its stray high bits. */
GF2N_INLINE void unpack_element(const gf2n_spec *spec, uint64_t *words, const uint8_t *packed) {
    const size_t top = spec->words - 1;
    for (size_t i = 0; i < top; i++)
        words[i] = load_le(packed + 8 * i, 8);
    words[top] = load_le(packed + 8 * top, element_size(spec) - 8 * top) & top_word_mask(spec);
}

GF2N_INLINE void pack_element(const gf2n_spec *spec, uint8_t *packed, const uint64_t *words) {
    const size_t top = spec->words - 1;
    for (size_t i = 0; i < top; i++)
        store_le(packed + 8 * i, 8, words[i]);
    store_le(packed + 8 * top, element_size(spec) - 8 * top, words[top] & top_word_mask(spec));
}

#endif
