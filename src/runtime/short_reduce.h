/* Reduction modulo an f of one or two words that is known only at run time.
 *
 * It is Barrett's method, as in reduce.h, whose shifts choose their words by the degree. Here only
 * the shift counts vary, so everything stays in registers. A trinomial or pentanomial whose middle
 * terms are at most n/2 is its own reciprocal, and needs no multiplier at all.
 *
 * Whoever includes this defines GF2N_WORDS as exactly 1 or 2.
 */
#ifndef GF2N_RUNTIME_SHORT_REDUCE_H
#define GF2N_RUNTIME_SHORT_REDUCE_H

#include "arith/reduce.h"
#include "core/run_time_spec.h"

enum { TOP = GF2N_WORDS - 1, MIDDLE_TERMS = 3 };

typedef enum short_method {
    SPARSE,
    DENSE,
    WITHIN_WORD /* up to degree 32, on a hardware multiplier */
} short_method;

/* The shift counts are as wide as a lane, or Clang shifts each lane apart. */
typedef struct short_modulus {
    uint64_t top_bits; /* in an element's top word: 1 to 64 */
    short_method method;
    uint64_t terms[MIDDLE_TERMS]; /* a trinomial's one is there three times, which is once */
    word tail[GF2N_WORDS], raised_reciprocal[GF2N_WORDS];
    word top_mask;
    word whole_modulus, scaled_reciprocal; /* for WITHIN_WORD */
} short_modulus;

GF2N_INLINE short_modulus short_modulus_of(const gf2n_polynomial_basis *basis) {
    const gf2n_constant *tail = &basis->spec.modulus_tail;
    const unsigned n = basis->spec.degree;
    const bool is_sparse =
        (tail->term_count == 2 || tail->term_count == 4) && tail->bits <= GF2N_MIN(n / 2 + 1, 64);
    short_modulus m = {.top_bits = n - 64 * TOP,
                       .method = is_sparse ? SPARSE : DENSE,
                       .top_mask = word_from(basis->element_mask[TOP])};
    if (GF2N_WORDS == 1 && LANES > 1 && n <= 32) {
        m.method = WITHIN_WORD;
        m.whole_modulus = word_from(one_word_modulus(&basis->spec));
        m.scaled_reciprocal = word_from(one_word_reciprocal(&basis->spec));
    }
    GF2N_UNROLLED_FOR (unsigned t = 0; t < MIDDLE_TERMS; t++)
        m.terms[t] = basis->tail.terms[tail->term_count == 4 ? t + 1 : 1];
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++) {
        m.tail[i] = word_from(basis->tail.value.words[i]);
        m.raised_reciprocal[i] = word_from(basis->raised.value.words[i]);
    }
    return m;
}

/* Up to degree 32 a product fits a word, and plain C has a cheaper way to make it. */
GF2N_INLINE bool is_half_word(const short_modulus *m) {
    return GF2N_WORDS == 1 && GF2N_VECTOR_BYTES == 8 && m->top_bits <= 32;
}

/* The 64 bits of two words that start at `bit`, which is 1 to 64. */
GF2N_INLINE word bits_from(word low, word high, uint64_t bit) {
    return low >> 1 >> (bit - 1) | high << (64 - bit);
}

/* In these three, r comes in as the low words of the product and q as the product over x^n. */

GF2N_INLINE void subtract_by_shifts(const short_modulus *m, word *r, word *q) {
    const word highest =
        GF2N_WORDS == 1 ? q[0] << (64 - m->top_bits) : bits_from(q[0], q[TOP], m->top_bits);
    GF2N_UNROLLED_FOR (unsigned t = 0; t < MIDDLE_TERMS; t++)
        q[0] ^= highest >> (64 - m->terms[t]);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++) {
        r[i] ^= q[i];
        GF2N_UNROLLED_FOR (unsigned t = 0; t < MIDDLE_TERMS; t++)
            r[i] ^= i == 0 ? q[0] << m->terms[t] : q[i] << m->terms[t] | q[0] >> (64 - m->terms[t]);
    }
}

GF2N_INLINE void subtract_by_multiplier(const short_modulus *m, word *r, word *q) {
    const word *c = m->raised_reciprocal;
    if (GF2N_WORDS == 1) {
        r[0] ^= wide_low(word_mul(q[0] ^ wide_high(word_mul(q[0], c[0], 64)), m->tail[0], 64));
        return;
    }
    const wide upper = word_mul(q[TOP], c[TOP], 64);
    q[0] ^= wide_low(upper) ^
            wide_high(wide_xor(word_mul(q[0], c[TOP], 64), word_mul(q[TOP], c[0], 64)));
    q[TOP] ^= wide_high(upper);

    const wide lower = word_mul(q[0], m->tail[0], 64);
    r[0] ^= wide_low(lower);
    r[TOP] ^= wide_high(lower) ^ wide_low(wide_xor(word_mul(q[0], m->tail[TOP], 64),
                                                   word_mul(q[TOP], m->tail[0], 64)));
}

GF2N_INLINE void subtract_in_half_word(const short_modulus *m, word *r, word q) {
    const uint64_t n = m->top_bits;
    q ^= wide_low(word_mul(q, m->raised_reciprocal[0] >> (64 - n), 32)) >> n;
    r[0] ^= wide_low(word_mul(q, m->tail[0], 32));
}

/* r = p mod f, for a p of 2w words and degree at most 2n - 2. */
GF2N_INLINE void short_reduce(const short_modulus *m, word *r, const word *p) {
    if (m->method == WITHIN_WORD) {
        r[0] = reduce_one_word(p[0], m->whole_modulus, m->scaled_reciprocal);
        return;
    }
    word q[GF2N_WORDS];
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++) {
        q[i] = bits_from(p[TOP + i], p[TOP + i + 1], m->top_bits);
        r[i] = p[i];
    }
    if (m->method == SPARSE)
        subtract_by_shifts(m, r, q);
    else if (is_half_word(m))
        subtract_in_half_word(m, r, q[0]);
    else
        subtract_by_multiplier(m, r, q);
    r[TOP] &= m->top_mask;
}

#endif
