/* The ops of a backend that supplies only a gf2n_method. The backends of fields that
 * are made at run time share these, as a product there far outweighs a call. */
#ifndef GF2N_RUNTIME_BY_ELEMENT_H
#define GF2N_RUNTIME_BY_ELEMENT_H

#include "core/run_time_spec.h"

gf2n_binary_op gf2n_each_add, gf2n_each_mul, gf2n_each_scale, gf2n_each_scale_add,
    gf2n_each_dot_add, gf2n_each_horner, gf2n_each_restore_zeros;
gf2n_unary_op gf2n_each_sqr, gf2n_each_polynomial_sqrt;
unsigned gf2n_each_replace_zeros(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count);

/* These two are addition chains, in chains.c. The second is for a polynomial basis. */
gf2n_unary_op gf2n_chain_inv;
void gf2n_chain_quadratic_root(const gf2n_field *f, uint64_t *root, const uint64_t *a);

/* What needs no product in a normal basis, in rotations.c. */
gf2n_unary_op gf2n_each_normal_sqrt;
void gf2n_normal_square(const gf2n_field *f, uint64_t *a, unsigned times);
void gf2n_normal_quadratic_root(const gf2n_field *f, uint64_t *root, const uint64_t *a);

/* Initializers for a gf2n_ops. Those that hold for any count of lanes: */
#define OPS_ON_ANY_LANES                                                                           \
    .add = gf2n_each_add, .sqr = gf2n_each_sqr, .replace_zeros = gf2n_each_replace_zeros,          \
    .restore_zeros = gf2n_each_restore_zeros

/* Those that hold in any basis. */
#define OPS_BY(method_)                                                                            \
    OPS_ON_ANY_LANES, .lanes = 1, .method = &(method_), .mul = gf2n_each_mul,                      \
                      .scale = gf2n_each_scale, .scale_add = gf2n_each_scale_add,                  \
                      .dot_add = gf2n_each_dot_add, .horner = gf2n_each_horner

/* All but the name, the needs and inversion. */
#define POLYNOMIAL_OPS_BY(method_)                                                                 \
    OPS_BY(method_), .sqrt = gf2n_each_polynomial_sqrt, .quadratic_root = gf2n_chain_quadratic_root

/* All but the name and the needs. */
#define NORMAL_OPS_BY(method_)                                                                     \
    OPS_BY(method_), .sqrt = gf2n_each_normal_sqrt, .inv = gf2n_chain_inv,                         \
                     .quadratic_root = gf2n_normal_quadratic_root

/* NOLINTBEGIN(clang-analyzer-core.*): the analyzer loses track of the count of words */
static inline void copy_words(const gf2n_field *f, uint64_t *r, const uint64_t *a) {
    for (unsigned i = 0; i < f->spec->words; i++)
        r[i] = a[i];
}

static inline void add_words(const gf2n_field *f, uint64_t *sum, const uint64_t *a) {
    for (unsigned i = 0; i < f->spec->words; i++)
        sum[i] ^= a[i];
}
/* NOLINTEND(clang-analyzer-core.*) */

#endif
