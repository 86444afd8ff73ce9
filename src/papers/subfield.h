/* A tower's base field, GF(2^k) for k = GF2N_BASE_BITS, by tables. subfield_logs.h and
 * subfield_products.h each supply:
 *
 *   base_tables, base_build(tables, modulus)
 *   base_row(tables, a)[base_column(tables, b)]    a * b, for any a and b
 *   base_div(tables, a, b)                         for b other than 0
 *
 * A row or a column, once found, serves many products.
 */
#ifndef GF2N_PAPERS_SUBFIELD_H
#define GF2N_PAPERS_SUBFIELD_H

#include "core/spec.h"

#if GF2N_BASE_BITS == 8
typedef uint8_t base_value;
#else
typedef uint16_t base_value;
#endif

enum { BASE_VALUES = 1 << GF2N_BASE_BITS };

/* The modulus has its leading term. */
GF2N_INLINE uint32_t base_times_x(uint32_t a, uint32_t modulus) {
    return a << 1 ^ (a >> (GF2N_BASE_BITS - 1)) * modulus;
}

#endif
