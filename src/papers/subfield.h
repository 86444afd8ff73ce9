/* A tower's base field, GF(2^k) for k = GF2N_BASE_BITS, by tables. subfield_logs.h and
 * subfield_products.h each supply:
 *
 *   subfield_tables, subfield_build(tables, modulus)
 *   subfield_row(tables, a)[subfield_column(tables, b)]    a * b, for any a and b
 *   subfield_div(tables, a, b)                         for b other than 0
 *
 * A row or a column, once found, serves many products.
 */
#ifndef GF2N_PAPERS_SUBFIELD_H
#define GF2N_PAPERS_SUBFIELD_H

#include "core/spec.h"

#if GF2N_BASE_BITS == 8
typedef uint8_t subfield_value;
#else
typedef uint16_t subfield_value;
#endif

enum { SUBFIELD_VALUES = 1 << GF2N_BASE_BITS };

/* The modulus has its leading term. */
GF2N_INLINE uint32_t subfield_times_x(uint32_t a, uint32_t modulus) {
    return a << 1 ^ (a >> (GF2N_BASE_BITS - 1)) * modulus;
}

#endif
