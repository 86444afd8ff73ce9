/* The base field by tables of every product and every quotient. */
#ifndef GF2N_PAPERS_SUBFIELD_PRODUCTS_H
#define GF2N_PAPERS_SUBFIELD_PRODUCTS_H

#include "papers/subfield.h"

typedef struct base_tables {
    base_value products[BASE_VALUES][BASE_VALUES];
    base_value quotients[BASE_VALUES][BASE_VALUES];
} base_tables;

GF2N_INLINE void base_build(base_tables *t, uint32_t modulus) {
    memset(t, 0, sizeof *t);
    for (uint32_t a = 1; a < BASE_VALUES; a++) {
        for (uint32_t b = 1; b < BASE_VALUES; b++) {
            const uint32_t product = base_times_x(t->products[a][b / 2], modulus) ^ b % 2 * a;
            t->products[a][b] = (base_value)product;
            t->quotients[product][b] = (base_value)a;
        }
    }
}

GF2N_INLINE const base_value *base_row(const base_tables *t, size_t a) {
    return t->products[a];
}

GF2N_INLINE size_t base_column(const base_tables *t GF2N_UNUSED, size_t b) {
    return b;
}

GF2N_INLINE size_t base_div(const base_tables *t, size_t a, size_t b) {
    return t->quotients[a][b];
}

#endif
