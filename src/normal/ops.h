/* AUTO in a normal basis, on one instruction set, for up to GF2N_WORDS words. The includer defines
 * that, and NORMAL_WORDS_EXACT if the count is never less. */
#ifndef GF2N_NORMAL_OPS_H
#define GF2N_NORMAL_OPS_H

#include "cpu/cpu.h"
#include "normal/product.h"
#include "runtime/by_element.h"

GF2N_INLINE normal_shape shape_of(const gf2n_field *f) {
    const gf2n_normal_basis *basis = normal_basis_of(f);
#ifdef NORMAL_WORDS_EXACT
    const unsigned words = GF2N_WORDS;
    const unsigned benes_words = GF2N_WORDS;
#else
    const unsigned words = 1 + (basis->spec.words - 1) % GF2N_WORDS;
    const unsigned benes_words = 2 + (basis->benes_words - 2) % GF2N_WORDS;
#endif
    const unsigned degree = 64 * (words - 1) + 1 + (basis->spec.degree - 1) % 64;
    return (normal_shape){{.degree = degree, .words = words}, benes_words, basis->switches};
}

/* The network is long, so each of these is compiled once. */

static GF2N_NOINLINE void prepare(const gf2n_field *f, normal_factor *c) {
    const normal_shape shape = shape_of(f);
    prepare_factor(&shape, c);
}

static GF2N_NOINLINE void multiply(const gf2n_field *f, word *a, const normal_factor *c) {
    const normal_shape shape = shape_of(f);
    normal_mul(&shape, a, c);
}

#if LANES == 1

static void method_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    const gf2n_spec spec = shape_of(f).spec;
    normal_factor c;
    word x[GF2N_WORDS];
    block_from_words(&spec, x, a);
    block_from_words(&spec, c.permuted, b);
    prepare(f, &c);
    multiply(f, x, &c);
    block_lane_to_words(&spec, r, x, 0);
}

static const gf2n_method method = {.mul = method_mul, .square = gf2n_normal_square};

#define NORMAL_OPS NORMAL_OPS_BY(method)

#else

/* dst = a * c + addend, for one block. The addend may be NULL. */
static void multiply_add(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                         const normal_factor *c, const uint8_t *addend) {
    const gf2n_spec spec = shape_of(f).spec;
    word x[GF2N_WORDS];
    block_load(&spec, x, a);
    multiply(f, x, c);
    if (addend != NULL) {
        word y[GF2N_WORDS];
        block_load(&spec, y, addend);
        block_add(&spec, x, x, y);
    }
    block_store(&spec, dst, x);
}

static void prepare_in_every_lane(const gf2n_field *f, normal_factor *c, const uint8_t *packed) {
    const gf2n_spec spec = shape_of(f).spec;
    block_broadcast(&spec, c->permuted, packed);
    prepare(f, c);
}

static void op_mul(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                   size_t count) {
    const gf2n_spec spec = shape_of(f).spec;
    REQUIRE_WHOLE_BLOCKS(count);
    for (size_t at = 0; at < count * f->element_size; at += block_size(&spec)) {
        normal_factor c;
        block_load(&spec, c.permuted, b + at);
        prepare(f, &c);
        multiply_add(f, dst + at, a + at, &c, NULL);
    }
}

static void scale(const gf2n_field *f, bool add, uint8_t *dst, const uint8_t *packed,
                  const uint8_t *a, size_t count) {
    normal_factor c;
    prepare_in_every_lane(f, &c, packed);
    REQUIRE_WHOLE_BLOCKS(count);
    for (size_t at = 0; at < count * f->element_size; at += LANES * f->element_size)
        multiply_add(f, dst + at, a + at, &c, add ? dst + at : NULL);
}

static void op_scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                     size_t count) {
    scale(f, false, dst, c, a, count);
}

static void op_scale_add(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                         size_t count) {
    scale(f, true, dst, c, a, count);
}

static void op_horner(const gf2n_field *f, uint8_t *dst, const uint8_t *y, const uint8_t *a,
                      size_t count) {
    normal_factor c;
    prepare_in_every_lane(f, &c, y);
    REQUIRE_WHOLE_BLOCKS(count);
    for (size_t at = 0; at < count * f->element_size; at += LANES * f->element_size)
        multiply_add(f, dst, dst, &c, a + at);
}

static void op_dot_add(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                       size_t count) {
    const size_t size = f->element_size;
    REQUIRE_WHOLE_BLOCKS(count);
    for (size_t at = 0; at < count * size; at += LANES * size) {
        uint8_t products[sizeof(word) * GF2N_WORDS];
        op_mul(f, products, a + at, b + at, LANES);
        for (size_t lane = 0; lane < LANES; lane++)
            gf2n_each_add(f, dst, dst, products + lane * size, 1);
    }
}

#define NORMAL_OPS                                                                                 \
    OPS_ON_ANY_LANES, .lanes = LANES, .mul = op_mul, .sqrt = gf2n_each_normal_sqrt,                \
                      .scale = op_scale, .scale_add = op_scale_add, .dot_add = op_dot_add,         \
                      .horner = op_horner

#endif

/* The wipe is itself a frame. Below an inversion's buffers, the manual's limit leaves it 21 KiB. */
enum {
    PRODUCT_STACK =
        LANES == 1 ? 18 << 10 : GF2N_MIN(4096 + 30 * sizeof(word) * GF2N_WORDS, (size_t)21 << 10),
    ROTATION_STACK = 4 * sizeof(unpacked_element)
};

const gf2n_ops GF2N_PASTE(gf2n_normal_, GF2N_WORDS, _, GF2N_ISA) = {
    .name = "normal-" GF2N_ISA_NAME,
    .needs = GF2N_ISA_NEEDS,
    .stack = {.products = PRODUCT_STACK,
              .squares = ROTATION_STACK,
              .roots = ROTATION_STACK,
              .quadratic_roots = 1024,
              .chains = PRODUCT_STACK + (LANES == 1 ? 4 << 10 : 0)},
    NORMAL_OPS,
};

#endif
