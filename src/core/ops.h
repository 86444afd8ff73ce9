/* A backend's ops, which are the functions that it supplies, and the handle that carries them. */
#ifndef GF2N_CORE_OPS_H
#define GF2N_CORE_OPS_H

#include <gf2n/field.h>

#include "core/spec.h"

enum { GF2N_MAX_LANES = 8 };

typedef void gf2n_unary_op(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count);
typedef void gf2n_binary_op(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                            size_t count);

/* dst = a * b, where b is an array or one element; and with the last, dst += that. */
typedef enum gf2n_product_kind {
    GF2N_BY_ARRAY,
    GF2N_BY_ELEMENT,
    GF2N_BY_ELEMENT_ADDED
} gf2n_product_kind;

/* The words past the field's own hold anything. */
typedef uint64_t unpacked_element[GF2N_MAX_WORDS];

/* Arithmetic on one unpacked_element, for long chains of operations. */
typedef struct gf2n_method {
    /* r may be a or b. */
    void (*mul)(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b);
    /* In place, `times` over, which is at least 1. */
    void (*square)(const gf2n_field *f, uint64_t *a, unsigned times);
    /* Both are NULL unless products come out divided by some constant R, as Montgomery's do. Then
     * these multiply and divide by R, in place, and a chain runs between them. */
    void (*enter)(const gf2n_field *f, uint64_t *a);
    void (*leave)(const gf2n_field *f, uint64_t *a);
} gf2n_method;

/* How far below its caller an op may leave a secret on the stack, in bytes, with a margin over what
 * GCC and Clang make of it. The caller wipes that much. A variable-time backend has zeros. */
typedef struct gf2n_stack_use {
    unsigned products;        /* mul, scale, scale_add, dot_add, multiply_any and restore_zeros */
    unsigned squares, roots;  /* sqr and sqrt */
    unsigned quadratic_roots; /* quadratic_root */
    unsigned chains;          /* products, horner, inv, replace_zeros and the method */
} gf2n_stack_use;

/* Arithmetic on packed arrays, a block of `lanes` elements at a time. Every count is a whole
 * number of blocks, but that of add, which may be any. */
typedef struct gf2n_ops {
    const char *name;
    unsigned needs; /* CPU features */
    size_t lanes;   /* a power of two */
    gf2n_stack_use stack;

    gf2n_binary_op *add, *mul;
    gf2n_unary_op *sqr, *sqrt;
    /* The first operand is one element, which is read before anything is written. */
    gf2n_binary_op *scale, *scale_add;
    /* Adds the sum of a[i] * b[i] to the one element dst. */
    gf2n_binary_op *dot_add;
    bool dot_takes_remainder; /* after at least one whole block */
    /* Products of any count but 0, where there is a quicker way than blocks and a remainder.
     * Returns whether there is, and else does nothing. May be NULL. */
    bool (*multiply_any)(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                         size_t count, gf2n_product_kind kind);
    /* dst is one block and a is one element. For each block e of b: dst = dst * a + e. */
    gf2n_binary_op *horner;
    /* The butterflies of quad.h, on runs of `size` bytes with packed twiddles. May be NULL. */
    void (*quad)(uint8_t *runs, size_t size, const uint8_t *twiddles, bool is_inverse);
    /* NULL if the backend has no fused kernel. */
    const struct gf2n_region_kernel *region_kernel;

    /* Only where lanes is 1. Zero maps to zero. */
    gf2n_unary_op *inv;
    /* dst = a, with 1 in place of each 0. Returns 1 if there was any, else 0. */
    unsigned (*replace_zeros)(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count);
    /* Undoes that: dst = a, with 0 in place of the 1 that a holds wherever b is 0. */
    gf2n_binary_op *restore_zeros;

    /* A backend that inverts each element by itself has this in place of those two. dst = a / b,
     * or 1 / b where a is NULL. Returns 1 if any divisor was 0, else 0. */
    unsigned (*divide)(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                       size_t count);
    /* The bytes of look-up tables that a handle owns, if any, and what fills them. */
    size_t table_size;
    void (*build_tables)(void *tables);

    /* Only in a field that is made at run time, and only where lanes is 1. */
    const gf2n_method *method;

    /* Only where lanes is 1, on unpacked elements. Writes the root of z^2 + z = a that has bit 0
     * clear, or anything if there is none. If NULL, the description's quadratic_roots serve. */
    void (*quadratic_root)(const gf2n_field *f, uint64_t *root, const uint64_t *a);
} gf2n_ops;

struct gf2n_field {
    const gf2n_spec *spec;
    const gf2n_ops *vector; /* takes the whole blocks of an array */
    const gf2n_ops *scalar; /* has one lane, and takes what is left */
    size_t element_size;
    gf2n_backend backend;
    gf2n_basis basis;
    void *tables; /* its own: look-up tables, or the description of a field made at run time */
    bool allocated;
    /* What finds the kernels that small fields share, or NULL where none could serve. Array
     * functions reach them through the handle, so that a static link with a larger field leaves
     * them out. */
    const struct gf2n_byte_ops *(*byte_ops)(const gf2n_field *f);
    const struct gf2n_region_kernel *(*plane_kernel)(const gf2n_field *f);
};

/* Such a backend runs that algorithm, and no kernel on bytes stands in for it. */
static inline bool names_an_algorithm(const gf2n_field *f) {
    return f->backend != GF2N_BACKEND_AUTO && f->backend != GF2N_BACKEND_PORTABLE;
}

static inline void enter_chain(const gf2n_field *f, uint64_t *a) {
    if (f->scalar->method->enter != NULL)
        f->scalar->method->enter(f, a);
}

static inline void leave_chain(const gf2n_field *f, uint64_t *a) {
    if (f->scalar->method->leave != NULL)
        f->scalar->method->leave(f, a);
}

/* Whether this is the polynomial basis of x^n + tail. */
static inline bool has_modulus_tail(const gf2n_field *f, const uint64_t *tail) {
    return f->basis == GF2N_BASIS_POLYNOMIAL &&
           memcmp(f->spec->modulus_tail.words, tail, f->spec->words * sizeof *tail) == 0;
}

#endif
