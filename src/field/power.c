/* Exponentiation in constant time: four exponent bits at a time, reading every entry of the table
 * of small powers to pick out one. */
#include "base/dead_stack.h"
#include "core/ops.h"

enum { WINDOW_BITS = 4, WINDOW_VALUES = 1 << WINDOW_BITS };

static void select_power(uint64_t *r, unpacked_element *powers, unsigned words, unsigned wanted) {
    for (unsigned i = 0; i < words; i++)
        r[i] = 0;
    for (unsigned k = 0; k < WINDOW_VALUES; k++) {
        const uint64_t mask = secret_mask(((uint64_t)(k ^ wanted) - 1) >> 63);
        for (unsigned i = 0; i < words; i++)
            r[i] |= powers[k][i] & mask;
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

/* Takes the first two of the powers, and fills in the rest. */
static GF2N_NOINLINE void exponentiate(const gf2n_field *f, const gf2n_method *method,
                                       uint64_t *result, unpacked_element *powers,
                                       const uint8_t *exponent, size_t exponent_size) {
    const unsigned words = f->spec->words;
    for (unsigned k = 2; k < WINDOW_VALUES; k++) {
        powers[k][words - 1] = 0;
        method->mul(f, powers[k], powers[k / 2], powers[k - k / 2]);
    }

    unpacked_element factor;
    bool begun = false;
    select_power(result, powers, words, 0);
    for (size_t i = exponent_size; i-- > 0;) {
        for (int shift = 8 - WINDOW_BITS; shift >= 0; shift -= WINDOW_BITS, begun = true) {
            select_power(begun ? factor : result, powers, words,
                         exponent[i] >> shift & (WINDOW_VALUES - 1));
            if (begun) {
                method->square(f, result, WINDOW_BITS);
                method->mul(f, result, result, factor);
            }
        }
    }
}

static GF2N_NOINLINE void raise_to(const gf2n_field *f, void *dst, const void *a,
                                   const void *exponent, size_t exponent_size) {
    static const gf2n_method packed = {.mul = packed_mul, .square = packed_square};
    unpacked_element powers[WINDOW_VALUES];
    unpacked_element result;
    powers[0][f->spec->words - 1] = powers[1][f->spec->words - 1] = 0;
    gf2n_one(f, powers[0]);

    if (f->scalar->method == NULL) {
        packed_mul(f, powers[1], powers[0], memcpy(result, a, f->element_size));
        exponentiate(f, &packed, result, powers, exponent, exponent_size);
        memcpy(dst, result, f->element_size);
        return;
    }
    unpack_element(f->spec, powers[0], (const uint8_t *)powers[0]);
    unpack_element(f->spec, powers[1], a);
    enter_chain(f, powers[0]);
    enter_chain(f, powers[1]);
    exponentiate(f, f->scalar->method, result, powers, exponent, exponent_size);
    leave_chain(f, result);
    pack_element(f->spec, dst, result);
}

void gf2n_pow(const gf2n_field *f, void *dst, const void *a, const void *exponent,
              size_t exponent_size) {
    raise_to(f, dst, a, exponent, exponent_size);
    wipe_dead_stack((WINDOW_VALUES + 4) * sizeof(unpacked_element) + f->scalar->stack.chains);
}
