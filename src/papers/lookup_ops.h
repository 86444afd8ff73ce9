/* The ops of a backend that looks things up by its operands: one element at a time,
 * in variable time. The file that includes this defines, on unpacked elements:
 *
 *   factor, factor_prepare(tables, &c, a)    the work on one operand that many products can share
 *   factor_mul(tables, r, &c, b)             r may be b
 *   element_inv(tables, a), element_sqrt(a)  in place
 *
 * and then calls DEFINE_TABLE_BACKEND. A product unrolls to a lot of code, so there are two copies
 * of it, and everything else calls those.
 */
#ifndef GF2N_PAPERS_LOOKUP_OPS_H
#define GF2N_PAPERS_LOOKUP_OPS_H

#include "arith/array_add.h"
#include "core/instance.h"
#include "core/ops.h"
#include "core/words.h"

enum { SIZE = (GF2N_DEGREE + 7) / 8, CHUNK = 32 };

GF2N_INLINE void add_packed(uint64_t *sum, const uint8_t *packed) {
    uint64_t x[GF2N_WORDS];
    unpack_element(SPEC, x, packed);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        sum[i] ^= x[i];
}

GF2N_INLINE void prepare_packed(const gf2n_field *f, factor *c, const uint8_t *packed) {
    uint64_t x[GF2N_WORDS];
    unpack_element(SPEC, x, packed);
    factor_prepare(f->tables, c, x);
}

/* dst = c * a + addend, where addend may be NULL. */
static GF2N_NOINLINE void multiply_add(const gf2n_field *f, uint8_t *dst, const factor *c,
                                       const uint8_t *a, const uint8_t *addend, size_t count) {
    for (size_t at = 0; at < count * SIZE; at += SIZE) {
        uint64_t x[GF2N_WORDS];
        unpack_element(SPEC, x, a + at);
        factor_mul(f->tables, x, c, x);
        if (addend != NULL)
            add_packed(x, addend + at);
        pack_element(SPEC, dst + at, x);
    }
}

static GF2N_NOINLINE void op_mul(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                 const uint8_t *b, size_t count) {
    for (size_t at = 0; at < count * SIZE; at += SIZE) {
        factor c;
        uint64_t x[GF2N_WORDS];
        prepare_packed(f, &c, a + at);
        unpack_element(SPEC, x, b + at);
        factor_mul(f->tables, x, &c, x);
        pack_element(SPEC, dst + at, x);
    }
}

static void op_add(const gf2n_field *f GF2N_UNUSED, uint8_t *dst, const uint8_t *a,
                   const uint8_t *b, size_t count) {
    array_add(SPEC, dst, a, b, count);
}

static void op_sqr(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    op_mul(f, dst, a, a, count);
}

static void op_sqrt(const gf2n_field *f GF2N_UNUSED, uint8_t *dst, const uint8_t *a, size_t count) {
    for (size_t at = 0; at < count * SIZE; at += SIZE) {
        uint64_t x[GF2N_WORDS];
        unpack_element(SPEC, x, a + at);
        element_sqrt(x);
        pack_element(SPEC, dst + at, x);
    }
}

static GF2N_NOINLINE void prepare(const gf2n_field *f, factor *c, const uint8_t *packed) {
    prepare_packed(f, c, packed);
}

static void op_scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                     size_t count) {
    factor prepared;
    prepare(f, &prepared, c);
    multiply_add(f, dst, &prepared, a, NULL, count);
}

static void op_scale_add(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                         size_t count) {
    factor prepared;
    prepare(f, &prepared, c);
    multiply_add(f, dst, &prepared, a, dst, count);
}

static void op_horner(const gf2n_field *f, uint8_t *dst, const uint8_t *y, const uint8_t *a,
                      size_t count) {
    factor prepared;
    prepare(f, &prepared, y);
    for (size_t i = 0; i < count; i++)
        multiply_add(f, dst, &prepared, dst, a + i * SIZE, 1);
}

static void op_dot_add(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                       size_t count) {
    uint64_t sum[GF2N_WORDS];
    unpack_element(SPEC, sum, dst);
    for (size_t done = 0; done < count; done += CHUNK) {
        const size_t n = GF2N_MIN(count - done, CHUNK);
        uint8_t products[CHUNK * SIZE];
        op_mul(f, products, a + done * SIZE, b + done * SIZE, n);
        for (size_t i = 0; i < n; i++)
            add_packed(sum, products + i * SIZE);
    }
    pack_element(SPEC, dst, sum);
}

static GF2N_NOINLINE unsigned op_divide(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                        const uint8_t *b, size_t count) {
    unsigned any_zero = 0;
    for (size_t at = 0; at < count * SIZE; at += SIZE) {
        uint64_t x[GF2N_WORDS];
        uint8_t inverse[SIZE];
        unpack_element(SPEC, x, b + at);
        if (words_are_zero(SPEC, x))
            any_zero = 1;
        else
            element_inv(f->tables, x);
        pack_element(SPEC, a != NULL ? inverse : dst + at, x);
        if (a != NULL)
            op_mul(f, dst + at, a + at, inverse, 1);
    }
    return any_zero;
}

static void op_inv(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    op_divide(f, dst, NULL, a, count);
}

/* Exports a handle that lacks only its tables, under a name such as gf2n_64_model_comb. */
#define DEFINE_TABLE_BACKEND(id, text, backend_, basis_, table_size_, build_tables_)               \
    static const gf2n_ops ops = {.name = (text),                                                   \
                                 .lanes = 1,                                                       \
                                 .add = op_add,                                                    \
                                 .mul = op_mul,                                                    \
                                 .sqr = op_sqr,                                                    \
                                 .sqrt = op_sqrt,                                                  \
                                 .scale = op_scale,                                                \
                                 .scale_add = op_scale_add,                                        \
                                 .dot_add = op_dot_add,                                            \
                                 .horner = op_horner,                                              \
                                 .inv = op_inv,                                                    \
                                 .divide = op_divide,                                              \
                                 .table_size = (table_size_),                                      \
                                 .build_tables = (build_tables_)};                                 \
    const gf2n_field INSTANCE_NAME(model, id) = {.spec = SPEC,                                     \
                                                 .vector = &ops,                                   \
                                                 .scalar = &ops,                                   \
                                                 .element_size = SIZE,                             \
                                                 .backend = (backend_),                            \
                                                 .basis = (basis_)}

#endif
