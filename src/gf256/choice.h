/* Which handles use the kernels for bytes, and which of those kernels. */
#ifndef GF2N_GF256_CHOICE_H
#define GF2N_GF256_CHOICE_H

#include "gf256/ops.h"

/* Whether all the byte ops serve this handle. */
static inline bool has_byte_ops(const gf2n_field *f) {
    return is_byte_field(f) && !names_an_algorithm(f);
}

/* Plain C for a PORTABLE handle, and else the best for this CPU. */
const gf2n_byte_ops *gf2n_byte_ops_of(const gf2n_field *f);

/* A built-in field has quicker code of its own for a lone element, and for a few products. */
static inline bool suits_byte_ops(const gf2n_field *f, size_t count) {
    return count > (f->scalar->method == NULL);
}

/* The byte ops whose products serve so many of this handle's elements, or NULL. */
static inline const gf2n_byte_ops *byte_products_of(const gf2n_field *f, size_t count) {
    if (f->element_size > 1 || f->basis != GF2N_BASIS_POLYNOMIAL || names_an_algorithm(f) ||
        count <= (f->scalar->method == NULL ? 3 : 0))
        return NULL;
    const gf2n_byte_ops *ops = f->byte_ops(f);
    return ops->takes_smaller_degrees || f->spec->degree == 8 ? ops : NULL;
}

#endif
