/* Reduction modulo an f of any count of words, by Barrett's method as in reduce.h.
 *
 * A constant with few terms multiplies by shifts. Any other goes to the includer's multiplier, and
 * costs in proportion to its length. Whoever includes this defines:
 *
 *   is_for_shifts(c)
 *   constant_product(room, a, words, c, first, end)
 *       words first to end - 1 of a * c, somewhere in `room`. The first need not be right, unless
 *       it is word 0.
 */
#ifndef GF2N_RUNTIME_LONG_REDUCE_H
#define GF2N_RUNTIME_LONG_REDUCE_H

#include "core/words.h"
#include "runtime/long_product.h"

/* NOLINTBEGIN(clang-analyzer-core.*): the analyzer loses track of the count of words */
/* quotient = floor(high * floor(x^2n / f) / x^n) */
GF2N_INLINE void estimate_quotient(const gf2n_polynomial_basis *basis, uint64_t *quotient,
                                   const uint64_t *high, uint64_t *room) {
    const size_t w = word_count(&basis->spec);
    const gf2n_constant *reciprocal = &basis->spec.reciprocal_tail;
    if (!is_for_shifts(reciprocal)) {
        const uint64_t *upper =
            constant_product(room, high, w, &basis->raised_reciprocal, w - 1, 2 * w) + 1;
        for (size_t i = 0; i < w; i++)
            quotient[i] = high[i] ^ upper[i];
        return;
    }
    for (size_t i = 0; i < w; i++)
        quotient[i] = high[i];
    for (unsigned t = 0; t < reciprocal->term_count; t++)
        if (reciprocal->terms[t] > 1) /* the others leave nothing, as high has n - 1 bits */
            add_lowered(quotient, high, w, basis->spec.degree - reciprocal->terms[t]);
}

/* r = p mod f, for a p of 2w words and degree at most 2n - 2, which is spoilt. */
static void long_reduce(const gf2n_polynomial_basis *basis, uint64_t *r, uint64_t *p) {
    const unsigned n = basis->spec.degree;
    const size_t w = word_count(&basis->spec);
    const gf2n_constant *tail = &basis->spec.modulus_tail;
    uint64_t lowered[GF2N_MAX_WORDS];
    uint64_t quotient[GF2N_MAX_WORDS];
    long_product room;

    const uint64_t *high = p + n / 64;
    if (n % 64 != 0) {
        for (size_t i = 0; i < w; i++)
            lowered[i] = word_lowered(high, i, n % 64);
        high = lowered;
    }
    estimate_quotient(basis, quotient, high, room);

    /* p - quotient * f has degree below n, so only the low n bits need working out. */
    if (is_for_shifts(tail)) {
        for (unsigned t = 0; t < tail->term_count; t++)
            add_raised(p, quotient, w, tail->terms[t]);
        for (size_t i = 0; i < w; i++)
            r[i] = p[i] & basis->element_mask[i];
        return;
    }
    const uint64_t *lower = constant_product(room, quotient, w, tail, 0, w);
    for (size_t i = 0; i < w; i += LANES)
        word_put(r + i, (word_at(p + i) ^ word_at(lower + i)) & word_at(basis->element_mask + i));
}
/* NOLINTEND(clang-analyzer-core.*) */

/* The `square` of a gf2n_method. */
static void square_and_reduce(const gf2n_field *f, uint64_t *a, unsigned times) {
    for (unsigned i = 0; i < times; i++) {
        long_product p;
        long_square(p, a, f->spec->words);
        long_reduce(polynomial_basis_of(f), a, p);
    }
}

#endif
