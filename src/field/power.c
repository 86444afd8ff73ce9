/* Exponentiation in constant time: four exponent bits at a time, reading every entry of the table
 * of small powers to pick out one. */
#include "base/ops.h"

enum { WINDOW_BITS = 4, WINDOW_VALUES = 1 << WINDOW_BITS };

typedef uint64_t padded_element[GF2N_MAX_WORDS];

static void select_power(uint64_t *r, padded_element *powers, unsigned words, unsigned wanted) {
    for (unsigned i = 0; i < words; i++)
        r[i] = 0;
    for (unsigned k = 0; k < WINDOW_VALUES; k++) {
        const uint64_t mask = secret_mask(((uint64_t)(k ^ wanted) - 1) >> 63);
        for (unsigned i = 0; i < words; i++)
            r[i] |= powers[k][i] & mask;
    }
}

void gf2n_pow(const gf2n_field *f, void *dst, const void *a, const void *exponent,
              size_t exponent_size) {
    const gf2n_ops *ops = f->narrow;
    const unsigned words = f->spec->words;
    const uint8_t *digits = exponent;

    /* These hold packed bytes. They are declared as words only so that selection is fast. */
    padded_element powers[WINDOW_VALUES];
    padded_element factor;
    uint8_t result[GF2N_MAX_ELEMENT_SIZE];

    for (unsigned k = 0; k < WINDOW_VALUES; k++) {
        powers[k][words - 1] = 0;
        if (k == 0)
            gf2n_one(f, powers[k]);
        else
            ops->mul(f, (uint8_t *)powers[k], (const uint8_t *)powers[k - 1], a, 1);
    }

    gf2n_one(f, result);
    for (size_t i = exponent_size; i-- > 0;) {
        for (int shift = 8 - WINDOW_BITS; shift >= 0; shift -= WINDOW_BITS) {
            select_power(factor, powers, words, digits[i] >> shift & (WINDOW_VALUES - 1));
            for (int bit = 0; bit < WINDOW_BITS; bit++)
                ops->sqr(f, result, result, 1);
            ops->mul(f, result, result, (const uint8_t *)factor, 1);
        }
    }
    memcpy(dst, result, f->element_size);
}
