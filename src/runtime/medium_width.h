/* Arithmetic on blocks, modulo an f of 3 to 9 words that is known only at run time.
 *
 * Each count of words has its own unrolled steps, which meet in memory. That lets a shift take its
 * words from any offset, so the reduction is Barrett's, as in reduce.h, for every modulus: a sparse
 * constant takes a shift for each term, and any other a whole product.
 */
#ifndef GF2N_RUNTIME_MEDIUM_WIDTH_H
#define GF2N_RUNTIME_MEDIUM_WIDTH_H

#include "arith/product.h"
#include "runtime/medium.h"

typedef word medium_block[GF2N_WORDS];
typedef word medium_product[2 * GF2N_WORDS];

typedef struct width_steps {
    void (*load)(unsigned degree, word *r, const uint8_t *p);
    void (*store)(unsigned degree, uint8_t *p, const word *a, bool add);
    void (*multiply)(word *p, const word *a, const word *b);
    void (*square)(word *p, const word *a);
    /* For a p of degree at most 2n - 2. */
    void (*reduce)(const gf2n_polynomial_basis *basis, word *r, const word *p);
} width_steps;

typedef void width_multiply(word *p, const word *a, const word *b);

/* In this form the compiler knows that the degree needs exactly w words. */
GF2N_INLINE gf2n_spec layout_of(unsigned w, unsigned degree) {
    return (gf2n_spec){.degree = 64 * (w - 1) + 1 + (degree - 1) % 64, .words = w};
}

/* r += the first w words of floor(a / x^shift). This reads one word past those. The count is as
 * wide as a lane, or Clang shifts each lane apart. */
GF2N_INLINE void add_window(unsigned w, word *r, const word *a, uint64_t shift) {
    const uint64_t bits = shift % 64;
    a += shift / 64;
    if (bits == 0) {
        GF2N_UNROLLED_FOR (unsigned i = 0; i < w; i++)
            r[i] ^= a[i];
        return;
    }
    GF2N_UNROLLED_FOR (unsigned i = 0; i < w; i++)
        r[i] ^= a[i] >> bits | a[i + 1] << (64 - bits);
}

GF2N_INLINE void multiply_by_constant(unsigned w, width_multiply *multiply, word *p, const word *a,
                                      const gf2n_constant *c) {
    medium_block factor;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < w; i++)
        factor[i] = word_from(c->words[i]);
    multiply(p, a, factor);
}

GF2N_INLINE void reduce_width(unsigned w, width_multiply *multiply,
                              const gf2n_polynomial_basis *basis, word *r, const word *p) {
    const gf2n_spec layout = layout_of(w, basis->spec.degree);
    const unsigned n = layout.degree;
    const gf2n_constant *reciprocal = &basis->spec.reciprocal_tail;
    const gf2n_constant *tail = &basis->spec.modulus_tail;
    word margined[3 * GF2N_WORDS]; /* an operand of the shifts, between zeros */
    word *const operand = margined + w;
    medium_product product;
    medium_block sum;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < w; i++)
        margined[i] = operand[w + i] = sum[i] = word_from(0);

    /* The quotient is floor(high * floor(x^2n / f) / x^n), where high is floor(p / x^n). */
    add_window(w, sum, p, n);
    block_copy(&layout, operand, sum);
    if (!goes_by_shifts(reciprocal, w)) {
        multiply_by_constant(w, multiply, product, operand, &basis->raised_reciprocal);
        block_add(&layout, sum, sum, product + w);
    } else if (reciprocal->bits <= 64) { /* only the top 64 bits of high reach the quotient */
        word top = word_from(0);
        add_window(1, &top, operand, n - 64);
        for (unsigned t = 0; t < reciprocal->term_count; t++)
            sum[0] ^= top >> 1 >> (uint64_t)(63 - reciprocal->terms[t]);
    } else {
        for (unsigned t = 0; t < reciprocal->term_count; t++)
            if (reciprocal->terms[t] > 1) /* the others leave nothing, as high has n - 1 bits */
                add_window(w, sum, operand, n - reciprocal->terms[t]);
    }

    /* p - quotient * f has degree below n, so only the low n bits need working out. */
    block_copy(&layout, operand, sum);
    if (goes_by_shifts(tail, w)) {
        block_add(&layout, sum, sum, p); /* the tail's first term is 1 */
        for (unsigned t = 1; t < tail->term_count; t++)
            add_window(w, sum, margined, 64 * w - tail->terms[t]);
    } else {
        multiply_by_constant(w, multiply, product, operand, tail);
        block_add(&layout, sum, p, product);
    }
    sum[w - 1] &= top_word_mask(&layout);
    block_copy(&layout, r, sum);
}

#define DEFINE_WIDTH(w)                                                                            \
    static void load_##w(unsigned degree, word *r, const uint8_t *p) {                             \
        const gf2n_spec layout = layout_of(w, degree);                                             \
        block_load(&layout, r, p);                                                                 \
    }                                                                                              \
    static void store_##w(unsigned degree, uint8_t *p, const word *a, bool add) {                  \
        const gf2n_spec layout = layout_of(w, degree);                                             \
        block_update(&layout, p, a, add);                                                          \
    }                                                                                              \
    static GF2N_NOINLINE void multiply_##w(word *p, const word *a, const word *b) {                \
        whole_product(&(gf2n_spec){.degree = 64 * (w), .words = (w)}, p, a, b);                    \
    }                                                                                              \
    static void square_##w(word *p, const word *a) {                                               \
        whole_square(&(gf2n_spec){.degree = 64 * (w), .words = (w)}, p, a);                        \
    }                                                                                              \
    static void reduce_##w(const gf2n_polynomial_basis *basis, word *r, const word *p) {           \
        reduce_width(w, multiply_##w, basis, r, p);                                                \
    }
#define WIDTH_STEPS(w) {load_##w, store_##w, multiply_##w, square_##w, reduce_##w},
#define EACH_WIDTH(X) X(3) X(4) X(5) X(6) X(7) X(8) X(9)

EACH_WIDTH(DEFINE_WIDTH)

static inline const width_steps *steps_of(const gf2n_field *f) {
    static const width_steps steps[] = {EACH_WIDTH(WIDTH_STEPS)};
    _Static_assert(GF2N_COUNT(steps) == MOST_MEDIUM_WORDS - FEWEST_MEDIUM_WORDS + 1,
                   "one for each");
    return &steps[f->spec->words - FEWEST_MEDIUM_WORDS];
}

#endif
