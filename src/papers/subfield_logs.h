/* The base field by logarithms to the base x, which must be primitive.
 *
 * With N nonzero elements, the powers are tabulated twice over, so a sum of logarithms needs no
 * reducing. The logarithm of 0 is taken to be 2N, and from there to 4N the table holds zeros, so
 * a zero operand needs no branch.
 */
#ifndef GF2N_PAPERS_SUBFIELD_LOGS_H
#define GF2N_PAPERS_SUBFIELD_LOGS_H

#include "papers/subfield.h"

enum { BASE_ORDER = BASE_VALUES - 1 };

#if GF2N_BASE_BITS == 8
typedef uint16_t base_log;
#else
typedef uint32_t base_log;
#endif

typedef struct base_tables {
    base_value powers[4 * BASE_ORDER + 1];
    base_log logs[BASE_VALUES];
} base_tables;

GF2N_INLINE void base_build(base_tables *t, uint32_t modulus) {
    memset(t->powers, 0, sizeof t->powers);
    t->logs[0] = 2 * BASE_ORDER;
    for (uint32_t i = 0, power = 1; i < BASE_ORDER; i++, power = base_times_x(power, modulus)) {
        t->powers[i] = t->powers[BASE_ORDER + i] = (base_value)power;
        t->logs[power] = (base_log)i;
    }
}

GF2N_INLINE const base_value *base_row(const base_tables *t, size_t a) {
    return t->powers + t->logs[a];
}

GF2N_INLINE size_t base_column(const base_tables *t, size_t b) {
    return t->logs[b];
}

GF2N_INLINE size_t base_div(const base_tables *t, size_t a, size_t b) {
    return base_row(t, a)[BASE_ORDER - base_column(t, b)];
}

#endif
