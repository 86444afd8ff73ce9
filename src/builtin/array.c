/* One field's array functions, on one instruction set. */
#include "core/instance.h"

#include "arith/array.h"
#include "arith/butterflies.h"
#include "core/ops.h"
#include "cpu/cpu.h"
#include "region/carryless.h"

#define HAS_SUBWORD_PRODUCT (LANES > 1 && (GF2N_DEGREE == 16 || GF2N_DEGREE == 32))
#if HAS_SUBWORD_PRODUCT
#include "arith/subword_product.h"
#endif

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

#if HAS_SUBWORD_PRODUCT
static bool op_multiply_any(const gf2n_field *f GF2N_UNUSED, uint8_t *dst, const uint8_t *a,
                            const uint8_t *b, size_t count, gf2n_product_kind kind) {
    const bool suits = SPEC->reciprocal_tail.term_count > 0 && SPEC->modulus_tail.term_count > 0;
    if (suits)
        multiply_subwords(SPEC, kind, dst, a, b, count);
    return suits;
}
#endif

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

static void op_quadratic_root(const gf2n_field *f GF2N_UNUSED, uint64_t *root, const uint64_t *a) {
    linear_map_apply(SPEC, root, SPEC->quadratic_roots, a);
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

BINARY_OP(op_horner) {
    array_horner(SPEC, dst, a, b, count);
}

static unsigned op_replace_zeros(const gf2n_field *f GF2N_UNUSED, uint8_t *dst, const uint8_t *a,
                                 size_t count) {
    return array_replace_zeros(SPEC, dst, a, count);
}

BINARY_OP(op_restore_zeros) {
    array_restore_zeros(SPEC, dst, a, b, count);
}

/* Only these fields have erasure codes, and one lane of a vector never serves as the vector ops. */
#define HAS_REGION_KERNEL                                                                          \
    (GF2N_DEGREE % 8 == 0 && GF2N_DEGREE <= 128 && GF2N_VECTOR_BYTES == 8 * LANES)

#if HAS_REGION_KERNEL
static void op_prepare_region(const gf2n_field *f GF2N_UNUSED, void *prepared, gf2n_tile tile) {
    carryless_prepare(SPEC, prepared, tile);
}

/* Only the widest multiplier outruns memory, and only on one whole word. */
#define STREAMS (ISA_STREAMS && LANES == 8 && GF2N_DEGREE == 64)

static GF2N_NOINLINE void stream_region(const gf2n_region_job *job) {
    WITH_CONSTANT_UP_TO_4(job->tile.rows, carryless_rows, SPEC, job, STREAMS);
}

static void op_run_region(const gf2n_field *f GF2N_UNUSED, const gf2n_region_job *job) {
    if (STREAMS && job->stages != NULL) {
        stream_region(job);
        return;
    }
    WITH_CONSTANT_UP_TO_4(job->tile.rows, carryless_rows, SPEC, job, false);
    carryless_end(SPEC, job);
}

static const gf2n_region_kernel region_kernel = {
    .name = "carry-less",
    .coefficient_size = GF2N_WORDS * sizeof(word),
    .most_streamed_rows = STREAMS ? GF2N_TILE_MAX_ROWS : 0,
    .prepare = op_prepare_region,
    .run = op_run_region,
};
#endif

/* Smaller elements have byte planes. The other sizes are rare, and go through the array ops. */
#define HAS_QUAD (LANES > 1 && (GF2N_DEGREE == 64 || GF2N_DEGREE == 128))

#if HAS_QUAD
static void op_quad(uint8_t *runs, size_t size, const uint8_t *twiddles, bool is_inverse) {
    if (is_inverse)
        array_quad(SPEC, runs, size, twiddles, true);
    else
        array_quad(SPEC, runs, size, twiddles, false);
}
#endif

/* Up to two words, a product on the multiplier stays in registers. A chain keeps up to 32 powers.
 */
#define BLOCK_STACK (GF2N_WORDS * sizeof(word))
#define PRODUCT_STACK                                                                              \
    (GF2N_VECTOR_BYTES == 8 ? 640 + 24 * BLOCK_STACK                                               \
     : GF2N_WORDS > 2       ? 256 + BLOCK_STACK * (LANES == 1 ? 2 + GF2N_WORDS : 2 * GF2N_WORDS)   \
                            : 0)
#define CHAIN_STACK (PRODUCT_STACK + 512 + (LANES == 1 || GF2N_WORDS <= 2 ? 36 : 12) * BLOCK_STACK)

const gf2n_ops INSTANCE_NAME(array, GF2N_ISA) = {
    .name = GF2N_ISA_NAME,
    .needs = GF2N_ISA_NEEDS,
    .lanes = LANES,
    .stack = {.products = PRODUCT_STACK,
              .squares = PRODUCT_STACK,
              .roots = PRODUCT_STACK,
              .quadratic_roots = 512 + sizeof(column_sum),
              .chains = CHAIN_STACK},
    .add = op_add,
    .mul = op_mul,
    .sqr = op_sqr,
    .sqrt = op_sqrt,
    .scale = op_scale,
    .scale_add = op_scale_add,
    .dot_add = op_dot_add,
    .dot_takes_remainder = DOT_TAKES_REMAINDER,
#if HAS_QUAD
    .quad = op_quad,
#endif
#if HAS_SUBWORD_PRODUCT
    .multiply_any = op_multiply_any,
#endif
    .horner = op_horner,
#if HAS_REGION_KERNEL
    .region_kernel = &region_kernel,
#endif
#if LANES == 1
    .inv = op_inv,
    .quadratic_root = op_quadratic_root,
#endif
    .replace_zeros = op_replace_zeros,
    .restore_zeros = op_restore_zeros,
};
