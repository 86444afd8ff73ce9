/* Any modulus of degree above 128, on one instruction set. */
#include "cpu/cpu.h"
#include "runtime/by_element.h"
#include "runtime/long_product.h"

/* The hardware multiplies by a word about as fast as it shifts. */
GF2N_INLINE bool is_for_shifts(const gf2n_constant *c) {
    return c->term_count > 0 && (LANES == 1 || c->term_count <= words_for(c->bits) + 1);
}

GF2N_INLINE const uint64_t *constant_product(uint64_t *room, const uint64_t *a, size_t words,
                                             const gf2n_constant *c, size_t first, size_t end) {
    product_range(room, a, words, c->words, words_for(c->bits), first, end);
    return room;
}

#include "runtime/long_reduce.h"

static void method_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    long_product p;
    karatsuba_scratch scratch;
    karatsuba_product(p, a, b, f->spec->words, scratch);
    long_reduce(polynomial_basis_of(f), r, p);
}

static const gf2n_method method = {.mul = method_mul, .square = square_and_reduce};

const gf2n_ops GF2N_PASTE(gf2n_run_time_, long, _, GF2N_ISA) = {
    .name = "run-time-" GF2N_ISA_NAME,
    .needs = GF2N_ISA_NEEDS,
    .stack = {.products = 10 << 10,
              .squares = 6 << 10,
              .roots = 10 << 10,
              .quadratic_roots = 16 << 10,
              .chains = 12 << 10},
    POLYNOMIAL_OPS_BY(method),
    .inv = gf2n_chain_inv,
};
