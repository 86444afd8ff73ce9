/* Exponentiation in constant time: four exponent bits at a time, reading every entry of the table
 * of small powers to pick out one. */
#include "base/dead_stack.h"
#include "core/ops.h"

enum { WINDOW_BITS = 4, WINDOW_VALUES = 1 << WINDOW_BITS };

/* Word i of each of the small powers. A table has one of these for each word of an element, and
 * only so many have to be wiped. */
typedef uint64_t power_words[WINDOW_VALUES];

static void select_power(uint64_t *r, power_words *table, unsigned words, unsigned wanted) {
    power_words masks;
    GF2N_UNROLLED_FOR (unsigned k = 0; k < WINDOW_VALUES; k++)
        masks[k] = secret_mask(((uint64_t)(k ^ wanted) - 1) >> 63);
    for (unsigned i = 0; i < words; i++) {
        uint64_t chosen = 0;
        GF2N_UNROLLED_FOR (unsigned k = 0; k < WINDOW_VALUES; k++)
            chosen |= table[i][k] & masks[k];
        r[i] = chosen;
    }
}

/* A built-in field has no method. This one stands in, and its words hold packed bytes. */

static void packed_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    f->scalar->mul(f, (uint8_t *)r, (const uint8_t *)a, (const uint8_t *)b, 1);
}

static void packed_square(const gf2n_field *f, uint64_t *a, unsigned times) {
    for (unsigned i = 0; i < times; i++)
        f->scalar->sqr(f, (uint8_t *)a, (const uint8_t *)a, 1);
}

/* On entry the result holds 1. The base is spoilt. */
GF2N_INLINE void exponentiate(const gf2n_field *f, const gf2n_method *method, uint64_t *result,
                              uint64_t *base, power_words *table, const uint8_t *exponent,
                              size_t exponent_size) {
    const unsigned words = f->spec->words;
    for (unsigned k = 0; k < WINDOW_VALUES; k++) {
        if (k > 0)
            method->mul(f, result, result, base);
        for (unsigned i = 0; i < words; i++)
            table[i][k] = result[i];
    }

    uint64_t *factor = base;
    bool begun = false;
    select_power(result, table, words, 0);
    for (size_t i = exponent_size; i-- > 0;) {
        for (int shift = 8 - WINDOW_BITS; shift >= 0; shift -= WINDOW_BITS, begun = true) {
            select_power(begun ? factor : result, table, words,
                         exponent[i] >> shift & (WINDOW_VALUES - 1));
            if (begun) {
                method->square(f, result, WINDOW_BITS);
                method->mul(f, result, result, factor);
            }
        }
    }
}

static GF2N_NOINLINE void raise_to(const gf2n_field *f, void *dst, const void *a,
                                   power_words *table, const void *exponent, size_t exponent_size) {
    static const gf2n_method packed = {.mul = packed_mul, .square = packed_square};
    unpacked_element base;
    unpacked_element result;
    result[f->spec->words - 1] = 0;
    gf2n_one(f, result);

    if (f->scalar->method == NULL) {
        memcpy(base, a, f->element_size);
        exponentiate(f, &packed, result, base, table, exponent, exponent_size);
        memcpy(dst, result, f->element_size);
        return;
    }
    unpack_element(f->spec, result, (const uint8_t *)result);
    unpack_element(f->spec, base, a);
    enter_chain(f, result);
    enter_chain(f, base);
    exponentiate(f, f->scalar->method, result, base, table, exponent, exponent_size);
    leave_chain(f, result);
    pack_element(f->spec, dst, result);
}

void gf2n_pow(const gf2n_field *f, void *dst, const void *a, const void *exponent,
              size_t exponent_size) {
    power_words table[GF2N_MAX_WORDS];
    raise_to(f, dst, a, table, exponent, exponent_size);
    wipe(table, f->spec->words * sizeof *table);
    wipe_dead_stack(3 * sizeof(unpacked_element) + f->scalar->stack.chains);
}
