/* COMB for any modulus. The comb also makes the two products of a dense modulus's reduction. */
#define GF2N_WORDS 64
#define GF2N_KEEP_LOOPS

#include "arith/binary_euclid.h"
#include "papers/comb.h"
#include "runtime/by_element.h"

GF2N_INLINE void comb_words(uint64_t *p, const uint64_t *a, const uint64_t *b, unsigned words) {
    const gf2n_spec shape = {.degree = 64 * words, .words = words};
    comb_table table;
    comb_tabulate(&shape, &table, a);
    comb_product(&shape, p, &table, b);
}

/* As for MONTGOMERY, which is measured against this, the smallest counts are constants. */
static GF2N_NOINLINE void product_by_comb(uint64_t *p, const uint64_t *a, const uint64_t *b,
                                          size_t words) {
    if (words == 1)
        comb_words(p, a, b, 1);
    else if (words == 2)
        comb_words(p, a, b, 2);
    else
        comb_words(p, a, b, (unsigned)words);
}

GF2N_INLINE bool is_for_shifts(const gf2n_constant *c) {
    return c->term_count > 0;
}

GF2N_INLINE const uint64_t *constant_product(uint64_t *room, const uint64_t *a, size_t words,
                                             const gf2n_constant *c, size_t first,
                                             size_t end GF2N_UNUSED) {
    product_by_comb(room, a, c->words, words);
    return room + first;
}

#include "runtime/long_reduce.h"

static void method_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    long_product p;
    product_by_comb(p, a, b, word_count(f->spec));
    long_reduce(polynomial_basis_of(f), r, p);
}

static unsigned op_divide(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                          size_t count) {
    unsigned any_zero = 0;
    for (size_t at = 0; at < count * f->element_size; at += f->element_size) {
        unpacked_element quotient;
        unpacked_element dividend;
        unpack_element(f->spec, quotient, b + at);
        any_zero |= words_are_zero(f->spec, quotient);
        binary_euclid_invert(f->spec, quotient, quotient);
        if (a != NULL) {
            unpack_element(f->spec, dividend, a + at);
            method_mul(f, quotient, dividend, quotient);
        }
        pack_element(f->spec, dst + at, quotient);
    }
    return any_zero;
}

static void op_inv(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    op_divide(f, dst, NULL, a, count);
}

static const gf2n_method method = {.mul = method_mul, .square = square_and_reduce};

const gf2n_ops gf2n_run_time_comb = {
    .name = "comb",
    POLYNOMIAL_OPS_BY(method),
    .inv = op_inv,
    .divide = op_divide,
};
