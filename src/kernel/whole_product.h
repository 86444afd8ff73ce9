#ifndef GF2N_KERNEL_WHOLE_PRODUCT_H
#define GF2N_KERNEL_WHOLE_PRODUCT_H

#include "kernel/product.h"

/* r = a * b, as 2w words. Only the description's degree and words are read. */
GF2N_INLINE void whole_product(const gf2n_spec *spec, word *r, const word *a, const word *b) {
    product_sum sum;
    wide columns[2 * GF2N_WORDS];
    product_clear(spec, &sum);
    product_add(spec, &sum, a, b);
    product_columns(spec, columns, &sum);
    columns_to_words(r, columns, 2 * spec->words - 1);
}

#endif
