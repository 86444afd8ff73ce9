/* MONTGOMERY for any modulus, on one instruction set's word product. */
#include "papers/montgomery.h"

#include "cpu/cpu.h"
#include "runtime/by_element.h"

/* Calls kernel(..., sum, w). For the smallest fields w is a constant, and the sum is registers. */
#define WITH_A_SUM(f, kernel, ...)                                                                 \
    do {                                                                                           \
        const gf2n_polynomial_basis *basis = polynomial_basis_of(f);                               \
        word short_sum[4];                                                                         \
        word long_sum[2 * GF2N_MAX_WORDS];                                                         \
        if (basis->spec.words == 1)                                                                \
            kernel(basis, __VA_ARGS__, short_sum, 1);                                              \
        else if (basis->spec.words == 2)                                                           \
            kernel(basis, __VA_ARGS__, short_sum, 2);                                              \
        else                                                                                       \
            kernel(basis, __VA_ARGS__, long_sum, basis->spec.words);                               \
    } while (0)

static void method_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    WITH_A_SUM(f, montgomery_mul, r, a, b);
}

static void method_square(const gf2n_field *f, uint64_t *a, unsigned times) {
    WITH_A_SUM(f, montgomery_square, a, times);
}

static void method_enter(const gf2n_field *f, uint64_t *a) {
    method_mul(f, a, a, polynomial_basis_of(f)->r_squared);
}

static void method_leave(const gf2n_field *f, uint64_t *a) {
    static const unpacked_element one = {1};
    method_mul(f, a, a, one);
}

static const gf2n_method method = {
    .mul = method_mul, .square = method_square, .enter = method_enter, .leave = method_leave};

const gf2n_ops GF2N_PASTE(gf2n_, montgomery, _, GF2N_ISA) = {
    .name = "montgomery",
    .needs = GF2N_ISA_NEEDS,
    POLYNOMIAL_OPS_BY(method),
    .inv = gf2n_chain_inv,
};
