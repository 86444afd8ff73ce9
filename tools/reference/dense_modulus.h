/* Random irreducible polynomials, for tests and benchmarks.
 *
 * Trying random polynomials would take about n tests. The minimal polynomial of a random element of
 * the default field is just as random, and Berlekamp-Massey finds it from one bit of each power. */
#ifndef GF2N_REFERENCE_DENSE_MODULUS_H
#define GF2N_REFERENCE_DENSE_MODULUS_H

#include <stdlib.h>
#include <string.h>

#include <gf2n/gf2n.h>

#include "reference/random.h"

enum { MAX_DEGREE = 8 * MAX_ELEMENT_SIZE };

typedef struct modulus_text {
    char text[MAX_DEGREE / 4 + 4];
} modulus_text;

/* Takes 2n bits, a byte each. Writes their shortest recurrence, and returns its length. */
static inline size_t shortest_recurrence(uint8_t *current, const uint8_t *bits, size_t n) {
    uint8_t previous[MAX_DEGREE + 1] = {1};
    uint8_t saved[MAX_DEGREE + 1];
    size_t length = 0;
    memcpy(current, previous, n + 1);
    for (size_t t = 0, shift = 1; t < 2 * n; t++, shift++) {
        uint8_t discrepancy = 0;
        for (size_t i = 0; i <= length; i++)
            discrepancy ^= current[i] & bits[2 * n - 1 - t + i];
        if (discrepancy == 0)
            continue;
        memcpy(saved, current, n + 1);
        for (size_t i = shift; i <= n; i++)
            current[i] ^= previous[i - shift];
        if (2 * length <= t) {
            memcpy(previous, saved, n + 1);
            length = t + 1 - length;
            shift = 0;
        }
    }
    return length;
}

/* In hexadecimal. It draws on random.h. */
static inline modulus_text random_modulus(unsigned degree) {
    gf2n_field *f = NULL;
    if (gf2n_field_new(&f, degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO) != GF2N_OK)
        abort();
    uint8_t coefficients[MAX_DEGREE + 4] = {0};
    uint8_t bits[2 * MAX_DEGREE];
    do { /* an element of a subfield has a shorter polynomial */
        element a;
        element power = {1};
        random_bytes(a, gf2n_field_element_size(f));
        for (size_t i = 0; i < 2 * (size_t)degree; i++, gf2n_mul(f, power, power, a, 1))
            bits[i] = power[0] & 1;
    } while (shortest_recurrence(coefficients, bits, degree) != degree ||
             coefficients[degree] == 0);
    gf2n_field_free(f);

    modulus_text modulus = {"0x"};
    for (size_t digit = 0, top = degree / 4; digit <= top; digit++) {
        const uint8_t *c = coefficients + 4 * digit;
        modulus.text[2 + top - digit] = "0123456789abcdef"[c[0] + 2 * c[1] + 4 * c[2] + 8 * c[3]];
    }
    return modulus;
}

#endif
