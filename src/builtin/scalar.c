/* One field's constant-time typed functions, on one instruction set. */
#include "arith/invert.h"
#include "builtin/typed_block.h"
#include "cpu/cpu.h"

static TYPED_BINARY(scalar_mul) {
    RETURN_CALL(multiply_typed, a, b);
}

static TYPED_UNARY(scalar_sqr) {
    word x[GF2N_WORDS];
    block_from_typed(x, OPERAND(a));
    block_sqr(SPEC, x, x, FOR_THROUGHPUT);
    RETURN_ELEMENT(typed_from_block(x));
}

static TYPED_UNARY(scalar_sqrt) {
    word x[GF2N_WORDS];
    block_from_typed(x, OPERAND(a));
    block_sqrt(SPEC, x, x);
    RETURN_ELEMENT(typed_from_block(x));
}

static GF2N_NOINLINE TYPED_UNARY(scalar_inv) {
    word x[GF2N_WORDS];
    block_from_typed(x, OPERAND(a));
    block_invert(SPEC, x);
    RETURN_ELEMENT(typed_from_block(x));
}

static TYPED_BINARY(scalar_div) {
    RETURN_QUOTIENT(scalar_mul, scalar_inv, a, b);
}

const scalar_ops INSTANCE_NAME(scalar, GF2N_ISA) = {
    .needs = GF2N_ISA_NEEDS,
    .mul = scalar_mul,
    .div = scalar_div,
    .sqr = scalar_sqr,
    .sqrt = scalar_sqrt,
    .inv = scalar_inv,
};

_Static_assert(LANES == 1, "this file is for the scalar instruction sets");
