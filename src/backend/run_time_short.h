/* The array functions for any modulus of GF2N_WORDS words, 1 or 2, on one instruction set.
 *
 * These are the kernels of a built-in field, on a description whose count of words alone is
 * constant. Only what reduces once an element has a reduction of its own, in short_reduce.h.
 */
#ifndef GF2N_BACKEND_RUN_TIME_SHORT_H
#define GF2N_BACKEND_RUN_TIME_SHORT_H

#include "backend/by_element.h"
#include "cpu/cpu.h"
#include "kernel/array.h"
#include "kernel/combine.h"
#include "kernel/short_reduce.h"
#if LANES > 1 && GF2N_WORDS == 1
#include "kernel/byte_product.h"
#endif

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

/* Enough of a description to load, store and multiply elements of this many bytes. */
GF2N_INLINE gf2n_spec layout_of(size_t size) {
    return (gf2n_spec){.degree = 64 * TOP + 8 * (1 + (unsigned)(size - 1) % 8),
                       .words = GF2N_WORDS};
}

GF2N_INLINE void short_load(const gf2n_spec *layout, const short_modulus *m, word *r,
                            const uint8_t *p) {
    block_load(layout, r, p);
    r[TOP] &= m->top_mask;
}

/* r = a * b, or a * a where b is NULL. */
GF2N_INLINE void short_mul(const gf2n_spec *layout, const short_modulus *m, word *r, const word *a,
                           const word *b) {
    word p[2 * GF2N_WORDS];
    if (b == NULL) {
        product_square(layout, p, a);
    } else {
        product_sum sum;
        wide columns[2 * GF2N_WORDS];
        product_clear(layout, &sum);
        product_add(layout, &sum, a, b);
        product_columns(layout, columns, &sum);
        columns_to_words(p, columns, 2 * GF2N_WORDS - 1);
    }
    short_reduce(m, r, p, layout->degree <= 32);
}

typedef enum second_factor { ARRAY, SELF, ONE_ELEMENT } second_factor;

GF2N_INLINE void multiply_arrays(const gf2n_field *f, size_t size, second_factor kind, bool add,
                                 uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t count) {
    const gf2n_spec layout = layout_of(size);
    const short_modulus m = short_modulus_of(polynomial_basis_of(f));
    word x[GF2N_WORDS];
    word y[GF2N_WORDS];
    if (kind == ONE_ELEMENT) {
        block_broadcast(&layout, y, b);
        y[TOP] &= m.top_mask;
    }
    FOR_EACH_BLOCK (at, &layout, count) {
        short_load(&layout, &m, x, a + at);
        if (kind == ARRAY)
            short_load(&layout, &m, y, b + at);
        short_mul(&layout, &m, x, x, kind == SELF ? NULL : y);
        if (add) {
            word old[GF2N_WORDS];
            short_load(&layout, &m, old, dst + at);
            block_add(&layout, x, x, old);
        }
        block_store(&layout, dst + at, x);
    }
}

#define UNARY_OP(name)                                                                             \
    static void name(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count)
#define BINARY_OP(name)                                                                            \
    static void name(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,        \
                     size_t count)

#define MUL_OF_SIZE(size) multiply_arrays(f, size, ARRAY, false, dst, a, b, count)

/* Vectors of elements under 8 bytes are packed by shuffles, which a constant size simplifies. */
BINARY_OP(op_mul) {
#if LANES > 1 && GF2N_WORDS == 1
    if (f->element_size == 1) {
        const size_t done = multiply_bytes(f->spec, dst, a, b, count);
        dst += done, a += done, b += done, count -= done;
    }
    switch (f->element_size) {
    case 1: MUL_OF_SIZE(1); break;
    case 2: MUL_OF_SIZE(2); break;
    case 3: MUL_OF_SIZE(3); break;
    case 4: MUL_OF_SIZE(4); break;
    case 8: MUL_OF_SIZE(8); break;
    default: MUL_OF_SIZE(5 + (f->element_size - 5) % 3); break;
    }
#else
    if (f->element_size == 8 * GF2N_WORDS)
        MUL_OF_SIZE(8 * GF2N_WORDS);
    else
        MUL_OF_SIZE(f->element_size);
#endif
}

UNARY_OP(op_sqr) {
    multiply_arrays(f, f->element_size, SELF, false, dst, a, NULL, count);
}

static GF2N_NOINLINE void scale(const gf2n_field *f, bool add, uint8_t *dst, const uint8_t *c,
                                const uint8_t *a, size_t count) {
    multiply_arrays(f, f->element_size, ONE_ELEMENT, add, dst, a, c, count);
}

BINARY_OP(op_scale) {
    scale(f, false, dst, a, b, count);
}

BINARY_OP(op_scale_add) {
    scale(f, true, dst, a, b, count);
}

UNARY_OP(op_sqrt) {
    const gf2n_spec spec = spec_of(f);
    array_map(&spec, SQUARE_ROOT, dst, a, count);
}

/* Defines a function that hands its arguments to a kernel. */
#define FROM_KERNEL(name, kernel)                                                                  \
    BINARY_OP(name) {                                                                              \
        const gf2n_spec spec = spec_of(f);                                                         \
        kernel(&spec, dst, a, b, count);                                                           \
    }

FROM_KERNEL(op_add, array_add)
FROM_KERNEL(op_dot_add, array_dot_add)
FROM_KERNEL(op_fold, array_fold)
FROM_KERNEL(op_restore_zeros, array_restore_zeros)

static unsigned op_replace_zeros(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                 size_t count) {
    const gf2n_spec spec = spec_of(f);
    return array_replace_zeros(&spec, dst, a, count);
}

#if LANES == 1
static void method_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    const gf2n_spec layout = layout_of(8 * GF2N_WORDS);
    const short_modulus m = short_modulus_of(polynomial_basis_of(f));
    word x[GF2N_WORDS];
    word y[GF2N_WORDS];
    block_from_words(&layout, x, a);
    block_from_words(&layout, y, b);
    short_mul(&layout, &m, x, x, y);
    block_lane_to_words(&layout, r, x, 0);
}

static void method_square(const gf2n_field *f, uint64_t *a, unsigned times) {
    const gf2n_spec layout = layout_of(8 * GF2N_WORDS);
    const short_modulus m = short_modulus_of(polynomial_basis_of(f));
    word x[GF2N_WORDS];
    block_from_words(&layout, x, a);
    for (unsigned i = 0; i < times; i++)
        short_mul(&layout, &m, x, x, NULL);
    block_lane_to_words(&layout, a, x, 0);
}

static const gf2n_method method = {.mul = method_mul, .square = method_square};
#else
static void op_prepare(const gf2n_field *f, void *prepared, gf2n_tile tile) {
    const gf2n_spec spec = spec_of(f);
    combine_prepare(&spec, prepared, tile);
}

static void op_combine(const gf2n_field *f, const gf2n_combination *job) {
    gf2n_spec spec = spec_of(f);
    spec.degree = layout_of(f->element_size).degree; /* the same, where there are erasure codes */
    WITH_CONSTANT_ROWS(job->rows, GF2N_TILE_MAX_ROWS, combine_rows, &spec, job);
}

static const gf2n_combiner combiner = {
    .needs = GF2N_ISA_NEEDS,
    .max_rows = GF2N_TILE_MAX_ROWS,
    .coefficient_size = GF2N_WORDS * sizeof(word),
    .prepare = op_prepare,
    .run = op_combine,
};
#endif

const gf2n_ops GF2N_PASTE(gf2n_run_time_, GF2N_WORDS, _, GF2N_ISA) = {
    .name = "run-time-" GF2N_ISA_NAME,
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
    .replace_zeros = op_replace_zeros,
    .restore_zeros = op_restore_zeros,
#if LANES == 1
    .inv = gf2n_chain_inv,
    .method = &method,
    .quadratic_root = gf2n_chain_quadratic_root,
#else
    .combiner = &combiner,
#endif
};

#endif
