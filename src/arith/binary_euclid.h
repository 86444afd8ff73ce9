/* Inversion by the binary extended Euclidean algorithm, in variable time.
 *
 * Start from u = a and v = f, with cofactors such that g * a = u and h * a = v modulo f. v is
 * always odd. Each step makes u even, by adding v if need be, and divides it by x; before an
 * addition, the lesser of the two becomes v. When u reaches 0, v is the gcd, 1, and h is 1/a.
 *
 * Which case comes next is a coin toss, so the steps select by masks and do not branch.
 * Whoever includes this defines GF2N_WORDS.
 */
#ifndef GF2N_ARITH_BINARY_EUCLID_H
#define GF2N_ARITH_BINARY_EUCLID_H

#include "core/words.h"

/* The result may be the operand. Zero maps to zero. */
GF2N_INLINE void binary_euclid_invert(const gf2n_spec *spec, uint64_t *r, const uint64_t *a) {
    /* v and f are kept without their low bit, which is 1, so they fit in an element's words. */
    uint64_t half_f[GF2N_WORDS] = {0};
    uint64_t half_v[GF2N_WORDS];
    uint64_t u[GF2N_WORDS];
    uint64_t g[GF2N_WORDS] = {1};
    uint64_t h[GF2N_WORDS] = {0};
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        half_f[i] = spec->modulus_tail.words[i];
    words_halve(spec, half_f);
    half_f[spec->words - 1] |= UINT64_C(1) << (spec->degree - 1) % 64;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++) {
        u[i] = a[i];
        half_v[i] = half_f[i];
    }

    do { /* with the test first, GCC applies its unrolling to this loop */
        const uint64_t add = words_halve(spec, u);
        const uint64_t swap = add & (0 - words_are_less(spec, u, half_v));
        GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++) {
            u[i] ^= half_v[i] & add;
            g[i] ^= h[i] & add;
            half_v[i] ^= u[i] & swap; /* v plus the sum is the old u */
            h[i] ^= g[i] & swap;
        }
        const uint64_t add_f = words_halve(spec, g);
        GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
            g[i] ^= half_f[i] & add_f;
    } while (!words_are_zero(spec, u));
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        r[i] = h[i];
}

#endif
