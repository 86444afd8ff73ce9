/* One field's array functions, on one instruction set. */
#include "backend/instance.h"

#include "base/ops.h"
#include "cpu/cpu.h"
#include "kernel/array.h"

#define UNARY_OP(name)                                                                             \
    static void name(const gf2n_field *f GF2N_UNUSED, uint8_t *dst, const uint8_t *a, size_t count)
#define BINARY_OP(name)                                                                            \
    static void name(const gf2n_field *f GF2N_UNUSED, uint8_t *dst, const uint8_t *a,              \
                     const uint8_t *b, size_t count)

BINARY_OP(op_add) {
    array_add(SPEC, dst, a, b, count);
}

BINARY_OP(op_mul) {
    array_mul(SPEC, dst, a, b, count);
}

UNARY_OP(op_sqr) {
    array_map(SPEC, SQUARE, dst, a, count);
}

UNARY_OP(op_sqrt) {
    array_map(SPEC, SQUARE_ROOT, dst, a, count);
}

#if LANES == 1
UNARY_OP(op_inv) {
    array_map(SPEC, INVERSE, dst, a, count);
}
#endif

BINARY_OP(op_scale) {
    array_scale(SPEC, false, dst, a, b, count);
}

BINARY_OP(op_scale_add) {
    array_scale(SPEC, true, dst, a, b, count);
}

BINARY_OP(op_dot_add) {
    array_dot_add(SPEC, dst, a, b, count);
}

BINARY_OP(op_fold) {
    array_fold(SPEC, dst, a, b, count);
}

static unsigned op_replace_zeros(const gf2n_field *f GF2N_UNUSED, uint8_t *dst, const uint8_t *a,
                                 size_t count) {
    return array_replace_zeros(SPEC, dst, a, count);
}

BINARY_OP(op_restore_zeros) {
    array_restore_zeros(SPEC, dst, a, b, count);
}

const gf2n_ops INSTANCE_NAME(array, GF2N_ISA) = {
    .name = GF2N_ISA_NAME,
    .needs = GF2N_ISA_NEEDS,
    .lanes = LANES,
    .add = op_add,
    .mul = op_mul,
    .sqr = op_sqr,
    .sqrt = op_sqrt,
    .scale = op_scale,
    .scale_add = op_scale_add,
    .dot_add = op_dot_add,
    .fold = op_fold,
#if LANES == 1
    .inv = op_inv,
#endif
    .replace_zeros = op_replace_zeros,
    .restore_zeros = op_restore_zeros,
};
