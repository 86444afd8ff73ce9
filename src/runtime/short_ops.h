/* The array functions for any modulus of GF2N_WORDS words, 1 or 2, on one instruction set.
 *
 * What reduces once for each element is in short_array.h. Sums of products, and on vectors all the
 * rest, are the kernels of a built-in field, given a description whose count of words alone is
 * constant.
 */
#ifndef GF2N_RUNTIME_SHORT_OPS_H
#define GF2N_RUNTIME_SHORT_OPS_H

/* Clang unrolls the constant loops unasked. If asked, it also unrolls the others, which takes
 * minutes with the sanitizers on. */
#ifdef __clang__
#define GF2N_KEEP_LOOPS
#endif

#include "arith/array.h"
#include "cpu/cpu.h"
#include "region/carryless.h"
#include "runtime/by_element.h"
#include "runtime/short_array.h"

#if GF2N_WORDS == 1 && LANES > 1
#include "arith/subword_product.h"

/* Such a modulus is its own reciprocal. */
GF2N_INLINE void multiply_subwords_of(unsigned degree, const gf2n_field *f, gf2n_product_kind kind,
                                      uint8_t *dst, const uint8_t *a, const uint8_t *b,
                                      size_t count) {
    const uint16_t *given = f->spec->modulus_tail.terms;
    const uint16_t terms[] = {0, given[1], given[2], given[3]};
    const gf2n_constant tail = {.term_count = 4, .terms = terms};
    const gf2n_spec spec = {.degree = degree, .modulus_tail = tail, .reciprocal_tail = tail};
    multiply_subwords(&spec, kind, dst, a, b, count);
}

static GF2N_NOINLINE void multiply_by_subwords(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                               const uint8_t *b, size_t count,
                                               gf2n_product_kind kind) {
    if (f->spec->degree == 16)
        multiply_subwords_of(16, f, kind, dst, a, b, count);
    else
        multiply_subwords_of(32, f, kind, dst, a, b, count);
}

/* Returns whether the field suits that kernel. No trinomial of these degrees is irreducible. */
GF2N_INLINE bool tried_subwords(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                const uint8_t *b, size_t count, gf2n_product_kind kind) {
    const unsigned n = f->spec->degree;
    if ((n != 16 && n != 32) || f->spec->modulus_tail.term_count != 4 ||
        f->spec->modulus_tail.bits > n / 2 + 1)
        return false;
    multiply_by_subwords(f, dst, a, b, count, kind);
    return true;
}
#else
#define tried_subwords(...) false
#endif

static void multiply_by_array(const gf2n_field *f, const product_job *job) {
    multiply_overreaching(f, ARRAY, *job);
}

static void multiply_by_self(const gf2n_field *f, const product_job *job) {
    multiply_overreaching(f, SELF, *job);
}

static void multiply_by_element(const gf2n_field *f, const product_job *job) {
    multiply_overreaching(f, ONE_ELEMENT, *job);
}

static GF2N_NOINLINE void op_mul(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                 const uint8_t *b, size_t count) {
    multiply_exactly(f, multiply_by_array,
                     (product_job){.dst = dst, .a = a, .b = b, .size = count * f->element_size});
}

static GF2N_NOINLINE void op_sqr(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                 size_t count) {
    multiply_exactly(f, multiply_by_self,
                     (product_job){.dst = dst, .a = a, .size = count * f->element_size});
}

static GF2N_NOINLINE void scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c,
                                const uint8_t *a, const uint8_t *addend, size_t count) {
    const gf2n_spec layout = {.degree = f->spec->degree, .words = GF2N_WORDS};
    uint64_t element[GF2N_WORDS];
    unpack_element(&layout, element, c);
    multiply_exactly(f, multiply_by_element,
                     (product_job){.dst = dst,
                                   .a = a,
                                   .addend = addend,
                                   .element = element,
                                   .size = count * f->element_size});
    wipe(element, sizeof element);
}

static void op_scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                     size_t count) {
    scale(f, dst, c, a, NULL, count);
}

static void op_scale_add(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                         size_t count) {
    scale(f, dst, c, a, dst, count);
}

GF2N_INLINE gf2n_constant as_dense(gf2n_constant c) {
    return (gf2n_constant){.words = c.words, .bits = 64 * GF2N_WORDS};
}

/* The handle's description, with all that is the same in every such field made constant. */
GF2N_INLINE gf2n_spec spec_of(const gf2n_field *f) {
    return (gf2n_spec){.degree = 64 * TOP + 1 + (f->spec->degree - 1) % 64,
                       .words = GF2N_WORDS,
                       .modulus_tail = as_dense(f->spec->modulus_tail),
                       .reciprocal_tail = as_dense(f->spec->reciprocal_tail),
                       .sqrt_x = as_dense(f->spec->sqrt_x)};
}

#define FROM_KERNEL(name, kernel)                                                                  \
    static void name(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,        \
                     size_t count) {                                                               \
        const gf2n_spec spec = spec_of(f);                                                         \
        kernel(&spec, dst, a, b, count);                                                           \
    }

FROM_KERNEL(op_dot_add, array_dot_add)

#if LANES == 1

static const gf2n_spec whole_words = {.degree = 64 * GF2N_WORDS, .words = GF2N_WORDS};

static void method_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    const short_modulus m = short_modulus_of(polynomial_basis_of(f));
    word x[GF2N_WORDS];
    word y[GF2N_WORDS];
    block_from_words(&whole_words, x, a);
    block_from_words(&whole_words, y, b);
    short_mul(&m, x, x, y);
    block_lane_to_words(&whole_words, r, x, 0);
}

static void method_square(const gf2n_field *f, uint64_t *a, unsigned times) {
    const short_modulus m = short_modulus_of(polynomial_basis_of(f));
    word x[GF2N_WORDS];
    block_from_words(&whole_words, x, a);
    for (unsigned i = 0; i < times; i++)
        short_mul(&m, x, x, NULL);
    block_lane_to_words(&whole_words, a, x, 0);
}

static const gf2n_method method = {.mul = method_mul, .square = method_square};

#define REMAINING_OPS                                                                              \
    .add = gf2n_each_add, .sqrt = gf2n_each_polynomial_sqrt, .horner = gf2n_each_horner,           \
    .replace_zeros = gf2n_each_replace_zeros, .restore_zeros = gf2n_each_restore_zeros,            \
    .inv = gf2n_chain_inv, .method = &method, .quadratic_root = gf2n_chain_quadratic_root

#else

static bool op_multiply_any(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                            size_t count, gf2n_product_kind kind) {
    if (tried_subwords(f, dst, a, b, count, kind))
        return true;
    if (!overreaches(f) || count < LANES)
        return false;
    if (kind != GF2N_BY_ARRAY)
        scale(f, dst, b, a, kind == GF2N_BY_ELEMENT_ADDED ? dst : NULL, count);
    else if (a == b)
        op_sqr(f, dst, a, count);
    else
        op_mul(f, dst, a, b, count);
    return true;
}

static void op_sqrt(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    const gf2n_spec spec = spec_of(f);
    array_map(&spec, SQUARE_ROOT, dst, a, count);
}

FROM_KERNEL(op_add, array_add)
FROM_KERNEL(op_horner, array_horner)
FROM_KERNEL(op_restore_zeros, array_restore_zeros)

static unsigned op_replace_zeros(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                 size_t count) {
    const gf2n_spec spec = spec_of(f);
    return array_replace_zeros(&spec, dst, a, count);
}

static void op_prepare_region(const gf2n_field *f, void *prepared, gf2n_tile tile) {
    const gf2n_spec spec = spec_of(f);
    carryless_prepare(&spec, prepared, tile);
}

static void op_run_region(const gf2n_field *f, const gf2n_region_job *job) {
    gf2n_spec spec = spec_of(f);
    spec.degree = (spec.degree + 7) / 8 * 8; /* as it is, wherever there are erasure codes */
    carryless_rows(&spec, job, false, any_rows(job));
    carryless_end(&spec, job);
}

static const gf2n_region_kernel region_kernel = {
    .name = "carry-less",
    .coefficient_size = GF2N_WORDS * sizeof(word),
    .prepare = op_prepare_region,
    .run = op_run_region,
};

#define REMAINING_OPS                                                                              \
    .add = op_add, .sqrt = op_sqrt, .horner = op_horner, .replace_zeros = op_replace_zeros,        \
    .restore_zeros = op_restore_zeros, .region_kernel = &region_kernel,                            \
    .dot_takes_remainder = true, .multiply_any = op_multiply_any

#endif

const gf2n_ops GF2N_PASTE(gf2n_run_time_, GF2N_WORDS, _, GF2N_ISA) = {
    .name = "run-time-" GF2N_ISA_NAME,
    .needs = GF2N_ISA_NEEDS,
    .lanes = LANES,
    .stack = {.products = SHORT_PRODUCT_STACK,
              .squares = SHORT_PRODUCT_STACK,
              .roots = LANES == 1 ? 3584 : SHORT_PRODUCT_STACK + 2048,
              .quadratic_roots = 10 << 10,
              .chains = LANES == 1 ? 4 << 10 : 9 << 10},
    .mul = op_mul,
    .sqr = op_sqr,
    .scale = op_scale,
    .scale_add = op_scale_add,
    .dot_add = op_dot_add,
    REMAINING_OPS,
};

#endif
