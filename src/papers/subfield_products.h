/* The base field by tables of every product and every quotient. */
#ifndef GF2N_PAPERS_SUBFIELD_PRODUCTS_H
#define GF2N_PAPERS_SUBFIELD_PRODUCTS_H

#include "papers/subfield.h"

typedef struct subfield_tables {
    subfield_value products[SUBFIELD_VALUES][SUBFIELD_VALUES];
    subfield_value quotients[SUBFIELD_VALUES][SUBFIELD_VALUES];
} subfield_tables;

GF2N_INLINE void subfield_build(subfield_tables *t, uint32_t modulus) {
    memset(t, 0, sizeof *t);
    for (uint32_t a = 1; a < SUBFIELD_VALUES; a++) {
        for (uint32_t b = 1; b < SUBFIELD_VALUES; b++) {
            const uint32_t product = subfield_times_x(t->products[a][b / 2], modulus) ^ b % 2 * a;
            t->products[a][b] = (subfield_value)product;
            t->quotients[product][b] = (subfield_value)a;
        }
    }
}

GF2N_INLINE const subfield_value *subfield_row(const subfield_tables *t, size_t a) {
    return t->products[a];
}

GF2N_INLINE size_t subfield_column(const subfield_tables *t GF2N_UNUSED, size_t b) {
    return b;
}

GF2N_INLINE size_t subfield_div(const subfield_tables *t, size_t a, size_t b) {
    return t->quotients[a][b];
}

#endif
